// @ts-check
// The scripts of package.json. Each installs what it needs, so any of them may be the first thing run in a clone.
const { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { basename, join } = require('node:path');
const { PACKAGE_DIR } = require('../tools/cli/src/stack/toolchain/folders');
const { runInForeground } = require('../tools/cli/src/stack/toolchain/processes');
const { NX, buildAll, buildIfStale, setUp } = require('./checkout');
const { tally } = require('./tally');

const CHECKS = ['format', 'lint', 'typecheck', 'build', 'generated'];

/**
 * @param {string} command
 * @param {string[]} args
 * @returns {Promise<boolean>} whether it succeeded, on the pinned Node
 */
async function run(command, args) {
  const code = await runInForeground(command, args, await setUp());
  // Ctrl-C ends the whole script, and not only its current step.
  if (code === 130 || code === 143) process.exit(code);
  return code === 0;
}

/**
 * @param {string[]} args
 * @param {boolean} checksPassed
 * @returns {Promise<boolean>}
 */
async function jest(args, checksPassed = true) {
  const dir = mkdtempSync(join(tmpdir(), 'trimodal-jest-'));
  process.once('exit', () => rmSync(dir, { recursive: true, force: true }));
  const report = join(dir, 'report.json');
  const program = ['--experimental-vm-modules', '--no-warnings', 'node_modules/jest/bin/jest.js'];
  const workers = args.some((arg) => /^(-i|-w|--runInBand|--maxWorkers)/.test(arg)) ? [] : ['--maxWorkers=2'];

  const jestPassed = await run('node', [...program, ...workers, '--json', `--outputFile=${report}`, ...args]);
  const results = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')) : {};
  if (!checksPassed)
    console.log('\nThe checks before the tests failed (see above), which counts as one failure.');
  console.log(tally(results, { jestPassed, checksPassed }));
  return jestPassed && checksPassed;
}

/**
 * @param {string} project
 * @param {string[]} args
 * @returns {Promise<boolean>}
 */
async function runProject(project, args) {
  await buildAll();
  await buildIfStale([project]);
  return run('node', [join('dist', basename(project), 'main.js'), ...args]);
}

/** @type {Record<string, (args: string[]) => Promise<boolean | void>>} */
const scripts = {
  prepare: () =>
    buildIfStale([...readdirSync(join(PACKAGE_DIR, 'apps')).map((app) => `apps/${app}`), 'tools/cli']),
  build: () => run(NX, ['run-many', '--targets=build']),
  format: () => run('node_modules/.bin/prettier', ['--write', '--log-level=warn', '.']),
  generate: (args) => run('node', ['tools/build/generate.mjs', ...args]),
  bench: (args) => runProject('tools/bench', args),
  faults: (args) => runProject('tools/e2e', args),

  async test(args) {
    // The suites start some hundred apps, and compiling their packages is a quarter of each start.
    process.env.NODE_COMPILE_CACHE ??= join(PACKAGE_DIR, '.cache', 'node');
    if (args.length === 0) return jest([], await run(NX, ['run-many', `--targets=${CHECKS}`]));
    await buildAll();
    return jest(args);
  },

  async interop(args) {
    process.env.TRIMODAL_TEST_INTEROP = '1';
    await buildAll();
    return jest([...args, '--selectProjects=interop']);
  },
};

const [name, ...args] = process.argv.slice(2);
scripts[name](args).then(
  (passed) => (process.exitCode = passed === false ? 1 : 0),
  (error) => {
    process.stderr.write(`trimodal: ${error.message}\n`);
    process.exit(1);
  },
);
