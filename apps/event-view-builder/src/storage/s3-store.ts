import type { Readable } from 'node:stream';
import {
  CreateBucketCommand,
  GetObjectCommand,
  HeadBucketCommand,
  HeadObjectCommand,
  paginateListObjectsV2,
  type S3Client,
  type S3ServiceException,
} from '@aws-sdk/client-s3';
import { type FileRange, ObjectStore, type ObjectVersion, WriteConflictError } from './object-store';
import { S3Append } from './s3-append';

/** 412: the condition failed. 409: another conditional write won. 404: the object to append to is gone. */
const CONFLICT_STATUSES = [412, 409, 404];

export class S3Store extends ObjectStore {
  constructor(
    private readonly s3: S3Client,
    private readonly bucket: string,
    /** The most that one request copies. S3 allows 5 GB. */
    private readonly partBytes = 512 * 1024 ** 2,
  ) {
    super();
  }

  async prepare(): Promise<void> {
    const Bucket = this.bucket;
    if (await this.s3.send(new HeadBucketCommand({ Bucket })).catch(undefinedIfMissing)) return;
    await this.s3.send(new CreateBucketCommand({ Bucket })).catch((error: Error) => {
      if (error.name !== 'BucketAlreadyOwnedByYou') throw error;
    });
  }

  async head(key: string): Promise<(ObjectVersion & { metadata: Record<string, string> }) | undefined> {
    const found = await this.s3
      .send(new HeadObjectCommand({ Bucket: this.bucket, Key: key }))
      .catch(undefinedIfMissing);
    return found && { etag: found.ETag!, bytes: found.ContentLength!, metadata: found.Metadata ?? {} };
  }

  async read(key: string): Promise<Readable> {
    return (await this.s3.send(new GetObjectCommand({ Bucket: this.bucket, Key: key }))).Body as Readable;
  }

  async *list(prefix: string): AsyncIterable<ObjectVersion & { key: string }> {
    for await (const page of paginateListObjectsV2(
      { client: this.s3 },
      { Bucket: this.bucket, Prefix: prefix },
    )) {
      for (const { Key, ETag, Size } of page.Contents ?? []) yield { key: Key!, etag: ETag!, bytes: Size! };
    }
  }

  async folders(prefix: string): Promise<string[]> {
    const request = { Bucket: this.bucket, Prefix: prefix, Delimiter: '/' };
    const folders: string[] = [];
    for await (const { CommonPrefixes = [] } of paginateListObjectsV2({ client: this.s3 }, request))
      folders.push(...CommonPrefixes.map(({ Prefix }) => Prefix!));
    return folders;
  }

  async append(
    key: string,
    base: ObjectVersion | undefined,
    tail: FileRange,
    metadata: Record<string, string>,
  ): Promise<ObjectVersion> {
    try {
      const append = new S3Append(this.s3, { Bucket: this.bucket, Key: key }, base, this.partBytes);
      return { etag: await append.write(tail, metadata), bytes: (base?.bytes ?? 0) + tail.end - tail.start };
    } catch (error) {
      const conflict =
        CONFLICT_STATUSES.includes(statusOf(error)) && (error as Error).name !== 'NoSuchBucket';
      throw conflict ? new WriteConflictError(`${key} has changed`, { cause: error }) : error;
    }
  }
}

function statusOf(error: unknown): number {
  return (error as Partial<S3ServiceException>).$metadata?.httpStatusCode ?? 0;
}

function undefinedIfMissing(error: unknown): undefined {
  if (statusOf(error) !== 404) throw error;
}
