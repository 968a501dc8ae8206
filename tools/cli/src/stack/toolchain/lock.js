// @ts-check
// A lock is a folder with one Unix socket in it, which its holder listens on. Unlike a process id in a file, it
// cannot seem held after a crash or a power cut, and others can talk to the holder or wait for it to finish.
const { randomBytes } = require('node:crypto');
const { once } = require('node:events');
const {
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  unlinkSync,
} = require('node:fs');
const net = require('node:net');
const { tmpdir } = require('node:os');
const { basename, dirname, join, resolve } = require('node:path');

/** @returns {string} */
function randomName() {
  return randomBytes(6).toString('hex');
}

/**
 * A socket's address holds only about 100 bytes, so its folder is reached through a short link.
 *
 * @template T
 * @param {string} path
 * @param {(address: string) => Promise<T>} use
 * @returns {Promise<T>}
 */
async function withShortAddress(path, use) {
  const link = join(tmpdir().length < 60 ? tmpdir() : '/tmp', `trimodal-${randomName()}`);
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
 * @param {string} lock
 * @returns {Promise<net.Socket | undefined>} a connection to the lock's holder, if it has one
 */
async function connectToHolder(lock) {
  const [name] = existsSync(lock) ? readdirSync(lock) : [];
  if (!name) return undefined;
  return withShortAddress(join(lock, name), async (address) => {
    const socket = net.connect(address).on('error', () => undefined);
    try {
      await once(socket, 'connect');
      return socket;
    } catch (error) {
      if (!hasCode(error, 'ECONNREFUSED', 'ECONNRESET', 'ENOENT')) throw error;
      // No two holders use the same name, so this cannot remove the socket of the next.
      rmSync(join(lock, name), { force: true });
      return undefined;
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
 * A folder can be renamed onto another only while that is empty, so of many who try at once, one succeeds.
 *
 * @param {string} bid a folder with the caller's socket in it
 * @param {string} lock
 * @returns {Promise<boolean>}
 */
async function take(bid, lock) {
  for (;;) {
    try {
      renameSync(bid, lock);
      return true;
    } catch (error) {
      if (!hasCode(error, 'ENOTEMPTY', 'EEXIST')) throw error;
    }
    const holder = await connectToHolder(lock);
    holder?.destroy();
    if (holder) return false;
  }
}

/**
 * @param {string} lock
 * @param {(socket: net.Socket) => void} [onVisitor]
 * @returns {Promise<(() => void) | undefined>} the function that releases the lock, or nothing if it is held
 */
async function tryLock(lock, onVisitor) {
  /** @type {Set<net.Socket>} */
  const visitors = new Set();
  const server = net.createServer((socket) => {
    visitors.add(socket);
    socket.on('error', () => undefined).on('close', () => visitors.delete(socket));
    onVisitor?.(socket);
  });
  const name = randomName();
  const bid = `${lock}.${name}`;
  const release = () => {
    for (const path of [bid, join(lock, name)]) rmSync(path, { recursive: true, force: true });
    server.close();
    for (const visitor of visitors) visitor.destroy();
  };

  mkdirSync(bid, { recursive: true });
  let taken = false;
  try {
    await withShortAddress(join(bid, name), (address) => once(server.listen(address), 'listening'));
    taken = await take(bid, lock);
  } finally {
    if (!taken) release();
  }
  return taken ? release : undefined;
}

/**
 * Runs `work` while no other process or caller holds the lock.
 *
 * @template T
 * @param {string} lock
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
async function withLock(lock, work) {
  for (;;) {
    const release = await tryLock(lock);
    if (release) return work().finally(release);
    const holder = await connectToHolder(lock);
    if (holder) await released(holder);
  }
}

module.exports = { connectToHolder, released, tryLock, withLock };
