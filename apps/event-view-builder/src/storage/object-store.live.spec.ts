import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { useSandbox } from '@trimodal/testing/live';
import { MemoryStore } from './memory-store';
import { WriteConflictError } from './object-store';
import { createS3Client } from './s3-client';
import { S3Store } from './s3-store';

const MB = 1024 ** 2;
const box = useSandbox();
let files = 0;

function tail(data, start = 0) {
  const path = join(box.dir, `tail-${++files}`);
  writeFileSync(path, data);
  return { path, start, end: data.length };
}

describe.each([
  ['memory', new MemoryStore()],
  // Small parts, so that a test of megabytes takes the path of an object over 5 GB.
  ['S3', new S3Store(createS3Client(box.config.s3), box.config.s3.bucket, 11 * MB)],
])('the %s store', (_name, store) => {
  const read = async (key) => buffer(await store.read(key));
  beforeAll(() => store.prepare());

  it('creates an object, appends a range to it, and lists it', async () => {
    expect(await store.head('a/x=1/b')).toBeUndefined();

    const first = await store.append('a/x=1/b', undefined, tail('one '), { events: '1' });
    const second = await store.append('a/x=1/b', first, tail('skip two', 5), { events: '2' });

    expect(String(await read('a/x=1/b'))).toBe('one two');
    expect(await store.head('a/x=1/b')).toEqual({ ...second, bytes: 7, metadata: { events: '2' } });
    expect(await Array.fromAsync(store.list('a/'))).toEqual([{ key: 'a/x=1/b', ...second }]);
    expect(await store.folders('a/')).toEqual(['a/x=1/']);
    expect(await store.folders('a/x=1/')).toEqual([]);
  });

  it.each([4, 6 * MB])('refuses to write over a newer version of %i bytes', async (size) => {
    const key = `stale-${size}`;
    const old = await store.append(key, undefined, tail(randomBytes(size)), {});
    const current = await store.append(key, old, tail('new'), {});

    await expect(store.append(key, old, tail('stale'), {})).rejects.toThrow(WriteConflictError);
    expect(await store.head(key)).toMatchObject(current);
  });

  it('refuses to create what exists, and to append to what does not', async () => {
    const version = await store.append('taken', undefined, tail('first'), {});

    await expect(store.append('gone', version, tail('second'), {})).rejects.toThrow(WriteConflictError);
    await expect(store.append('taken', undefined, tail('second'), {})).rejects.toThrow(WriteConflictError);
  });

  it('appends across parts, to a small object and to a large one', async () => {
    const pieces = [randomBytes(100), randomBytes(12 * MB), randomBytes(100)];

    let version;
    for (const piece of pieces)
      version = await store.append('large=1', version, tail(piece), { events: `${piece.length}` });

    expect((await read('large=1')).equals(Buffer.concat(pieces))).toBe(true);
    expect(await store.head('large=1')).toEqual({ ...version, metadata: { events: '100' } });
  });
});
