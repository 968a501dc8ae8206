// @ts-check
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { cachedTool } = require('./cache');
const { PINNED_DIR, cacheDir } = require('./folders');
const { withLock } = require('./lock');
const { micromamba } = require('./micromamba');
const { runTool, withPath } = require('./processes');

/**
 * Installs packages from conda-forge, through whatever mirror the machine's conda settings name.
 *
 * @param {string} name
 * @param {string[]} packages such as `etcd=3.6`
 * @returns {Promise<string>} the environment's folder, whose `bin/` holds the programs
 */
function condaEnvironment(name, packages) {
  return cachedTool(name, packages.join(' '), async (dir) => {
    const program = await micromamba();
    const where = ['--root-prefix', join(cacheDir(), 'mamba'), '--prefix', dir];
    const from = ['--override-channels', '--channel', 'conda-forge'];
    // Environments share one package cache, which is not safe for two writers.
    await withLock(join(cacheDir(), 'locks', 'mamba'), () =>
      runTool(program, ['create', '--yes', '--quiet', ...where, ...from, ...packages]),
    );
  });
}

/**
 * Each tool has an environment of its own, so that one that is not needed is not installed.
 *
 * @param {'node' | 'postgresql' | 'minio' | 'java'} name
 * @returns {Promise<string>} the environment's folder
 */
function pinnedEnvironment(name) {
  return condaEnvironment(name, JSON.parse(readFileSync(join(PINNED_DIR, 'conda.json'), 'utf8'))[name]);
}

/**
 * The Node that the apps, Jest and lint run on.
 *
 * @returns {Promise<{ node: string, env: NodeJS.ProcessEnv }>} the program, and an environment that finds it first
 */
async function pinnedNode() {
  const bin = join(await pinnedEnvironment('node'), 'bin');
  return { node: join(bin, 'node'), env: withPath(bin) };
}

module.exports = { condaEnvironment, pinnedEnvironment, pinnedNode };
