// @ts-check
// Makes a checkout ready to run: installs its packages and builds it, where that is still to do.
const { readFileSync, readdirSync, statSync } = require('node:fs');
const { join } = require('node:path');
const { pinnedNode } = require('../tools/cli/src/stack/toolchain/conda');
const { PACKAGE_DIR } = require('../tools/cli/src/stack/toolchain/folders');
const { withLock } = require('../tools/cli/src/stack/toolchain/lock');
const { runTool } = require('../tools/cli/src/stack/toolchain/processes');
const { step } = require('../tools/cli/src/stack/toolchain/steps');

const SOURCES = ['apps', 'libs', 'schemas', 'tools', 'package-lock.json', 'tsconfig.base.json'];
const NX = join(PACKAGE_DIR, 'node_modules', '.bin', 'nx');

/**
 * @param {string} path in the checkout
 * @returns {Record<string, { version: string, optional?: boolean }>} the packages of a lock file, by folder
 */
function lockedPackages(path) {
  return changedAt(path) ? JSON.parse(readFileSync(join(PACKAGE_DIR, path), 'utf8')).packages : {};
}

/** @returns {boolean} */
function packagesAreInstalled() {
  const installed = lockedPackages('node_modules/.package-lock.json');
  return Object.entries(lockedPackages('package-lock.json')).every(
    ([dir, { version, optional }]) => dir === '' || optional || installed[dir]?.version === version,
  );
}

/**
 * @param {string} path in the checkout
 * @returns {number} when the file, or anything in the folder, last changed; 0 if there is no such thing
 */
function changedAt(path) {
  const stats = statSync(join(PACKAGE_DIR, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  const entries = readdirSync(join(PACKAGE_DIR, path)).map((entry) => changedAt(join(path, entry)));
  return Math.max(stats.mtimeMs, ...entries);
}

/**
 * Both ends of `trimodal … | trimodal …` may find the same work to do.
 *
 * @param {() => boolean} isDone
 * @param {string} doing
 * @param {() => Promise<unknown>} work
 * @returns {Promise<void>}
 */
async function unless(isDone, doing, work) {
  if (isDone()) return;
  await withLock(join(PACKAGE_DIR, '.cache', 'lock'), async () => isDone() || step(doing, work));
}

/** @returns {Promise<void>} */
function installPackages() {
  // The flags undo what an outer npm passes down, as under `npm pack --dry-run` or `NODE_ENV=production`.
  const args = ['ci', '--ignore-scripts', '--include=dev', '--no-dry-run', '--no-global', '--loglevel=error'];
  return unless(packagesAreInstalled, 'Installing npm packages', () =>
    runTool('npm', args, { cwd: PACKAGE_DIR }),
  );
}

/**
 * Builds on the user's own Node, and takes a few milliseconds when there is nothing to do.
 *
 * @param {string[]} projects folders such as `tools/cli`
 * @returns {Promise<void>}
 */
async function buildIfStale(projects) {
  const isFresh = () => {
    const sourcesChangedAt = Math.max(...SOURCES.map(changedAt));
    return projects.every((dir) => changedAt(dir.replace(/^\w+/, 'dist') + '/main.js') > sourcesChangedAt);
  };
  if (isFresh() && changedAt('node_modules/.package-lock.json')) return;
  await installPackages();
  await unless(isFresh, 'Building', () =>
    runTool(process.execPath, ['tools/build/build.mjs', ...projects], { cwd: PACKAGE_DIR }),
  );
}

/**
 * Installs what the workspace's tools need.
 *
 * @returns {Promise<{ cwd: string, env: NodeJS.ProcessEnv }>} options that run a program on the pinned Node
 */
async function setUp() {
  // One after the other: a slow line is no faster when shared, and a failure leaves nothing running.
  await installPackages();
  const { env } = await pinnedNode();
  return { cwd: PACKAGE_DIR, env: { ...env, NX_DAEMON: 'false', NX_ISOLATE_PLUGINS: 'false' } };
}

/**
 * Builds the apps and the command through Nx, whose cache skips what has not changed.
 *
 * @returns {Promise<void>}
 */
async function buildAll() {
  const { cwd, env } = await setUp();
  const args = ['run-many', '--targets=build', '--output-style=static'];
  await step('Building', () => runTool(NX, args, { cwd, env: { ...env, FORCE_COLOR: 'false' } }));
}

/**
 * @param {string[]} args of the `trimodal` command
 * @returns {Promise<void>}
 */
function prepareCommand(args) {
  const runsApps = ['up', 'serve'].includes(args[0]) && !args.includes('--help') && !args.includes('-h');
  return runsApps ? buildAll() : buildIfStale(['tools/cli']);
}

module.exports = { NX, buildAll, buildIfStale, prepareCommand, setUp };
