// @ts-check
const { createHash } = require('node:crypto');
const { existsSync, mkdirSync, rmSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { cacheDir, isRoot } = require('./folders');
const { withLock } = require('./lock');
const { step } = require('./steps');

/**
 * A folder in the tool cache, which `install` fills unless that has been done. Each recipe has a folder of
 * its own, so checkouts with different pins share the cache. An interrupted installation starts afresh.
 *
 * @param {string} name
 * @param {string} recipe all that decides the folder's content, such as package names and versions
 * @param {(dir: string) => Promise<unknown>} install gets a path that does not exist yet
 * @returns {Promise<string>}
 */
async function cachedTool(name, recipe, install) {
  const id = createHash('sha256').update(recipe).digest('hex').slice(0, 8);
  const dir = join(cacheDir(), `${name}-${id}`);
  const stamp = join(dir, '.installed');
  if (existsSync(stamp)) return dir;

  // What root installs, PostgreSQL's user must be able to run.
  if (isRoot()) process.umask(0o022);
  await withLock(join(cacheDir(), 'locks', id), async () => {
    if (existsSync(stamp)) return;
    rmSync(dir, { recursive: true, force: true });
    await step(`Installing ${name} in ${cacheDir()}`, () => install(dir));
    mkdirSync(dir, { recursive: true });
    writeFileSync(stamp, recipe);
  });
  return dir;
}

module.exports = { cachedTool };
