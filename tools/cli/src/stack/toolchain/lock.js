// @ts-check
// A lock is a Unix socket that its holder listens on. Unlike a process id in a file, it cannot seem held
// after a crash or a power cut, and others can talk to the holder or wait for it without polling.
const { randomBytes } = require('node:crypto');
const { once } = require('node:events');
const { existsSync, mkdirSync, rmSync, symlinkSync, unlinkSync } = require('node:fs');
const net = require('node:net');
const { tmpdir } = require('node:os');
const { basename, dirname, join, resolve } = require('node:path');

/**
 * A socket's address holds only about 100 bytes, so its folder is reached through a short link.
 *
 * @template T
 * @param {string} path
 * @param {(address: string) => Promise<T>} use
 * @returns {Promise<T>}
 */
async function withShortAddress(path, use) {
  const link = join(tmpdir(), `trimodal-${randomBytes(4).toString('hex')}`);
  symlinkSync(resolve(dirname(path)), link);
  try {
    return await use(join(link, basename(path)));
  } finally {
    unlinkSync(link);
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 * @returns {boolean}
 */
function hasCode(error, ...codes) {
  return codes.includes(/** @type {NodeJS.ErrnoException} */ (error).code ?? '');
}

/**
 * @param {string} path
 * @returns {Promise<net.Socket | undefined>} a connection to the lock's holder, if it has one
 */
async function connectToHolder(path) {
  if (!existsSync(path)) return undefined;
  return withShortAddress(path, async (address) => {
    const socket = net.connect(address).on('error', () => undefined);
    try {
      await once(socket, 'connect');
      return socket;
    } catch (error) {
      if (hasCode(error, 'ECONNREFUSED', 'ECONNRESET', 'ENOENT')) return undefined;
      if (hasCode(error, 'EACCES')) throw new Error(`${path} belongs to another user`, { cause: error });
      throw error;
    }
  });
}

/**
 * @param {net.Socket} socket
 * @returns {Promise<void>} settles once the holder has let go or died
 */
function released(socket) {
  return new Promise((done) => (socket.destroyed ? done() : socket.resume().once('close', () => done())));
}

/**
 * @param {string} path
 * @param {(socket: net.Socket) => void} [onVisitor]
 * @returns {Promise<(() => void) | undefined>} the function that releases the lock, or nothing if it is held
 */
async function tryLock(path, onVisitor) {
  mkdirSync(dirname(path), { recursive: true });
  if (existsSync(path)) {
    const holder = await connectToHolder(path);
    holder?.destroy();
    if (holder) return undefined;
    rmSync(path, { force: true });
  }

  /** @type {Set<net.Socket>} */
  const visitors = new Set();
  const server = net.createServer((socket) => {
    visitors.add(socket);
    socket.on('error', () => undefined).on('close', () => visitors.delete(socket));
    onVisitor?.(socket);
  });
  try {
    await withShortAddress(path, (address) => once(server.listen(address), 'listening'));
  } catch (error) {
    if (hasCode(error, 'EADDRINUSE')) return undefined;
    if (hasCode(error, 'EACCES')) throw new Error(`Cannot write to ${dirname(path)}`, { cause: error });
    throw error;
  }
  return () => {
    rmSync(path, { force: true });
    server.close();
    for (const visitor of visitors) visitor.destroy();
  };
}

/**
 * Runs `work` while no other process or caller holds the lock.
 *
 * @template T
 * @param {string} path
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
async function withLock(path, work) {
  for (;;) {
    const release = await tryLock(path);
    if (release) return work().finally(release);
    const holder = await connectToHolder(path);
    if (holder) await released(holder);
  }
}

module.exports = { connectToHolder, released, tryLock, withLock };
