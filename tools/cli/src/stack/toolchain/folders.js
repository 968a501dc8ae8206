// @ts-check
// This folder is plain JavaScript without dependencies: `bin/` needs it before anything is installed or built.
const { existsSync } = require('node:fs');
const { homedir } = require('node:os');
const { dirname, join, resolve } = require('node:path');

/**
 * @param {string} dir
 * @returns {string}
 */
function packageAround(dir) {
  return existsSync(join(dir, 'package.json')) || dir === dirname(dir) ? dir : packageAround(dirname(dir));
}

/** The checkout or the installed package, whether this code runs from its source or from `dist/`. */
const PACKAGE_DIR = packageAround(__dirname);

/** The files that fix the version of every tool. */
const PINNED_DIR = join(PACKAGE_DIR, 'tools', 'cli', 'pinned');

/** @returns {boolean} */
function isRoot() {
  return process.getuid?.() === 0;
}

/**
 * Where tools are installed. Root's home would not do: PostgreSQL runs as another user, who cannot enter it.
 *
 * @returns {string}
 */
function cacheDir() {
  const usual = isRoot() ? '/var/cache/trimodal' : join(homedir(), '.cache', 'trimodal');
  return resolve(process.env.TRIMODAL_CACHE_DIR || usual);
}

module.exports = { PACKAGE_DIR, PINNED_DIR, cacheDir, isRoot };
