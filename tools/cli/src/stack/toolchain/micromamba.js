// @ts-check
const { createHash } = require('node:crypto');
const { mkdirSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { cachedTool } = require('./cache');
const { findOnPath } = require('./processes');

const RELEASE = 'https://github.com/mamba-org/micromamba-releases/releases/download/2.4.0-1';

/** @type {Record<string, string | undefined>} */
const CONDA_PLATFORMS = {
  'linux x64': 'linux-64',
  'linux arm64': 'linux-aarch64',
  'darwin x64': 'osx-64',
  'darwin arm64': 'osx-arm64',
};

/**
 * @param {string} url
 * @returns {Promise<Buffer>}
 */
async function download(url) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  } catch (error) {
    const { message, cause } = /** @type {Error & { cause?: Error }} */ (error);
    throw new Error(
      `Cannot download ${url} (${cause?.message ?? message}). Put micromamba on your PATH and try again.`,
      { cause: error },
    );
  }
}

/**
 * Fetches the program from a release, and checks it against the SHA-256 sum published beside it.
 *
 * @param {string} release the address of the release's files
 * @returns {Promise<string>} the program's path
 */
async function downloadMicromamba(release) {
  const platform = CONDA_PLATFORMS[`${process.platform} ${process.arch}`];
  if (!platform) throw new Error('The local hub needs Linux (WSL will do) or macOS, on x64 or arm64.');
  const url = `${release}/micromamba-${platform}`;

  const installed = await cachedTool('micromamba', url, async (dir) => {
    const [program, published] = await Promise.all([download(url), download(`${url}.sha256`)]);
    if (!published.toString().startsWith(createHash('sha256').update(program).digest('hex'))) {
      throw new Error(`${url} does not match its published checksum, so it was not installed.`);
    }
    mkdirSync(dir);
    writeFileSync(join(dir, 'micromamba'), program, { mode: 0o755 });
  });
  return join(installed, 'micromamba');
}

/** @returns {Promise<string>} */
async function micromamba() {
  return findOnPath('micromamba') ?? downloadMicromamba(RELEASE);
}

module.exports = { downloadMicromamba, micromamba };
