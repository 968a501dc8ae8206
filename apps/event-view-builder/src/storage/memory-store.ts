import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { type FileRange, ObjectStore, type ObjectVersion, WriteConflictError } from './object-store';

type Metadata = Record<string, string>;

/** For unit tests. It passes the same suite as `S3Store`. */
export class MemoryStore extends ObjectStore {
  readonly objects = new Map<string, { body: Buffer; metadata: Metadata }>();

  prepare(): Promise<void> {
    return Promise.resolve();
  }

  head(key: string): Promise<(ObjectVersion & { metadata: Metadata }) | undefined> {
    const object = this.objects.get(key);
    return Promise.resolve(object && { ...versionOf(object.body), metadata: object.metadata });
  }

  read(key: string): Promise<Readable> {
    const object = this.objects.get(key);
    return object
      ? Promise.resolve(Readable.from([object.body], { objectMode: false }))
      : Promise.reject(new Error(`There is no ${key}`));
  }

  list(prefix: string): AsyncIterable<ObjectVersion & { key: string }> {
    const keys = [...this.objects.keys()].filter((key) => key.startsWith(prefix)).sort();
    return Readable.from(keys.map((key) => ({ key, ...versionOf(this.objects.get(key)!.body) })));
  }

  folders(prefix: string): Promise<string[]> {
    const keys = [...this.objects.keys()].filter((key) => key.startsWith(prefix));
    const folders = keys.map((key) => key.slice(0, key.indexOf('/', prefix.length) + 1));
    return Promise.resolve([...new Set(folders.filter(Boolean))].sort());
  }

  async append(
    key: string,
    base: ObjectVersion | undefined,
    tail: FileRange,
    metadata: Metadata,
  ): Promise<ObjectVersion> {
    const added = (await readFile(tail.path)).subarray(tail.start, tail.end);
    const current = this.objects.get(key)?.body;
    if ((current && versionOf(current).etag) !== base?.etag)
      throw new WriteConflictError(`${key} has changed`);
    const body = Buffer.concat(current ? [current, added] : [added]);
    this.objects.set(key, { body, metadata });
    return versionOf(body);
  }
}

function versionOf(body: Buffer): ObjectVersion {
  return { etag: hash('md5', body), bytes: body.length };
}
