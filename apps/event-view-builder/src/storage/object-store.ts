import type { Readable } from 'node:stream';

export interface ObjectVersion {
  etag: string;
  bytes: number;
}

/** The bytes of a file from `start` up to, and not including, `end`. */
export interface FileRange {
  path: string;
  start: number;
  end: number;
}

/** Somebody else has changed the object. Nothing was written. */
export class WriteConflictError extends Error {}

export abstract class ObjectStore {
  /** Resolves if the store can be used, creating its bucket if need be. */
  abstract prepare(): Promise<void>;

  /** Undefined only if there is no such object. */
  abstract head(key: string): Promise<(ObjectVersion & { metadata: Record<string, string> }) | undefined>;

  abstract read(key: string): Promise<Readable>;

  /** In the order of the keys. */
  abstract list(prefix: string): AsyncIterable<ObjectVersion & { key: string }>;

  /** The folders directly under `prefix`, each as a longer prefix that ends in a slash, in order. */
  abstract folders(prefix: string): Promise<string[]>;

  /**
   * Makes the object `base` followed by `tail`, in one step, if it is still at `base` (or, without one, still
   * missing). Otherwise it throws `WriteConflictError`. After any other error the write may have happened.
   */
  abstract append(
    key: string,
    base: ObjectVersion | undefined,
    tail: FileRange,
    metadata: Record<string, string>,
  ): Promise<ObjectVersion>;
}
