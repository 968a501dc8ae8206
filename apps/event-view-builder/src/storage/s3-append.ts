import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import {
  AbortMultipartUploadCommand,
  type CompletedPart,
  CompleteMultipartUploadCommand,
  CreateMultipartUploadCommand,
  GetObjectCommand,
  PutObjectCommand,
  type S3Client,
  UploadPartCommand,
  UploadPartCopyCommand,
} from '@aws-sdk/client-s3';
import type { FileRange, ObjectVersion } from './object-store';

/** S3 refuses a smaller part anywhere but at the end. */
const MIN_PART_BYTES = 5 * 1024 ** 2;
/** The most that is uploaded, and so held in memory, at a time. Half of it is still a part. */
const UPLOAD_BYTES = 2 * MIN_PART_BYTES;
const CONTENT_TYPE = 'application/x-ndjson';

interface Body {
  Body: Readable;
  ContentLength: number;
  ContentMD5: string;
}

/** Bytes to upload: a range of a staging file, after those of a small object. */
interface Piece {
  prefix: Uint8Array;
  range: FileRange;
}

/**
 * S3 cannot append, so this writes a new object that begins with the old one. The server copies the old bytes
 * itself, unless they are too few for a part. Every request is conditional on `base`.
 */
export class S3Append {
  /** Holds each piece in turn. A new buffer for each would cost a full garbage collection every few pieces. */
  private buffer = Buffer.alloc(0);

  constructor(
    private readonly s3: S3Client,
    private readonly object: { Bucket: string; Key: string },
    private readonly base: ObjectVersion | undefined,
    private readonly partBytes: number,
  ) {}

  /** Returns the new ETag. */
  async write(tail: FileRange, Metadata: Record<string, string>): Promise<string> {
    const baseBytes = this.base?.bytes ?? 0;
    const copies = baseBytes >= MIN_PART_BYTES ? split(0, baseBytes, this.partBytes) : [];
    const prefix = baseBytes > 0 && copies.length === 0 ? await this.download() : new Uint8Array();
    const pieces = split(tail.start, tail.end, UPLOAD_BYTES).map(([start, end], index) => ({
      prefix: index === 0 ? prefix : new Uint8Array(),
      range: { path: tail.path, start, end },
    }));
    const description = { ...this.object, Metadata, ContentType: CONTENT_TYPE };

    if (copies.length === 0 && pieces.length === 1) {
      const body = await this.read(pieces[0]);
      return (await this.s3.send(new PutObjectCommand({ ...description, ...this.condition(), ...body })))
        .ETag!;
    }
    const { UploadId } = await this.s3.send(new CreateMultipartUploadCommand(description));
    return this.writeParts(UploadId!, copies, pieces).catch(async (error: unknown) => {
      await this.s3
        .send(new AbortMultipartUploadCommand({ ...this.object, UploadId }))
        .catch(() => undefined);
      throw error;
    });
  }

  private async writeParts(UploadId: string, copies: [number, number][], pieces: Piece[]): Promise<string> {
    const Parts: CompletedPart[] = [];
    for (const [start, end] of copies) {
      const PartNumber = Parts.length + 1;
      const { CopyPartResult } = await this.s3.send(
        new UploadPartCopyCommand({
          ...this.object,
          UploadId,
          PartNumber,
          CopySource: `${this.object.Bucket}/${this.object.Key.split('/').map(encodeURIComponent).join('/')}`,
          CopySourceIfMatch: this.base?.etag,
          // S3 takes a range only of an object over 5 MB.
          CopySourceRange: copies.length > 1 ? `bytes=${start}-${end - 1}` : undefined,
        }),
      );
      Parts.push({ PartNumber, ETag: CopyPartResult?.ETag });
    }
    for (const piece of pieces) {
      const PartNumber = Parts.length + 1;
      const body = await this.read(piece);
      const { ETag } = await this.s3.send(
        new UploadPartCommand({ ...this.object, UploadId, PartNumber, ...body }),
      );
      Parts.push({ PartNumber, ETag });
    }
    const completion = { ...this.object, ...this.condition(), UploadId, MultipartUpload: { Parts } };
    return (await this.s3.send(new CompleteMultipartUploadCommand(completion))).ETag!;
  }

  private condition(): { IfMatch: string } | { IfNoneMatch: '*' } {
    return this.base ? { IfMatch: this.base.etag } : { IfNoneMatch: '*' };
  }

  private async download(): Promise<Uint8Array> {
    const { Body } = await this.s3.send(new GetObjectCommand({ ...this.object, IfMatch: this.base?.etag }));
    return Body!.transformToByteArray();
  }

  /** The body is valid until the next call. */
  private async read({ prefix, range: { path, start, end } }: Piece): Promise<Body> {
    const ContentLength = prefix.length + end - start;
    // Equal pieces differ by a byte at most.
    if (this.buffer.length < ContentLength) this.buffer = Buffer.allocUnsafe(ContentLength + 1);
    const bytes = this.buffer.subarray(0, ContentLength);
    bytes.set(prefix);
    const file = await open(path);
    const { bytesRead } = await file
      .read(bytes, prefix.length, end - start, start)
      .finally(() => file.close());
    if (bytesRead < end - start) throw new Error('A staging file is shorter than what was written to it');
    // Given a buffer and not a stream, the SDK would hash it a second time for its signature.
    const Body = Readable.from([bytes], { objectMode: false });
    return { Body, ContentLength, ContentMD5: createHash('md5').update(bytes).digest('base64') };
  }
}

/** Equal ranges, so that none is left too small to be a part. */
function split(start: number, end: number, mostBytes: number): [number, number][] {
  const count = Math.ceil((end - start) / mostBytes);
  const edge = (index: number): number => start + Math.round(((end - start) * index) / count);
  return Array.from({ length: count }, (_, index) => [edge(index), edge(index + 1)]);
}
