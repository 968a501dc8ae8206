import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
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
  constructor(
    private readonly s3: S3Client,
    private readonly object: { Bucket: string; Key: string },
    private readonly base: ObjectVersion | undefined,
    private readonly partBytes: number,
  ) {}

  /** Returns the new ETag. */
  async write(tail: FileRange, Metadata: Record<string, string>): Promise<string> {
    const baseBytes = this.base?.bytes ?? 0;
    const copies = baseBytes >= MIN_PART_BYTES ? this.split(0, baseBytes) : [];
    const prefix = baseBytes > 0 && copies.length === 0 ? await this.download() : new Uint8Array();
    const pieces = this.split(tail.start, tail.end).map(([start, end], index) => ({
      prefix: index === 0 ? prefix : new Uint8Array(),
      range: { path: tail.path, start, end },
    }));
    const description = { ...this.object, Metadata, ContentType: CONTENT_TYPE };

    if (copies.length === 0 && pieces.length === 1) {
      return upload(pieces[0], (body, abortSignal) =>
        this.s3.send(new PutObjectCommand({ ...description, ...this.condition(), ...body }), { abortSignal }),
      );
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
      const ETag = await upload(piece, (body, abortSignal) =>
        this.s3.send(new UploadPartCommand({ ...this.object, UploadId, PartNumber, ...body }), {
          abortSignal,
        }),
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

  /** Equal ranges, so that none is left too small to be a part. */
  private split(start: number, end: number): [number, number][] {
    const count = Math.ceil((end - start) / this.partBytes);
    const edge = (index: number): number => start + Math.round(((end - start) * index) / count);
    return Array.from({ length: count }, (_, index) => [edge(index), edge(index + 1)]);
  }
}

async function upload(
  piece: Piece,
  send: (body: Body, signal: AbortSignal) => Promise<{ ETag?: string }>,
): Promise<string> {
  const md5 = createHash('md5');
  for await (const chunk of chunksOf(piece)) md5.update(chunk);

  // The SDK pipes the body, so it neither hears of a failed read nor closes the file after a failed request.
  const failed = new AbortController();
  const Body = Readable.from(chunksOf(piece), { objectMode: false }).on('error', () => failed.abort());
  const ContentLength = piece.prefix.length + piece.range.end - piece.range.start;
  try {
    return (await send({ Body, ContentLength, ContentMD5: md5.digest('base64') }, failed.signal)).ETag!;
  } finally {
    Body.destroy();
  }
}

async function* chunksOf({ prefix, range: { path, start, end } }: Piece): AsyncGenerator<Uint8Array> {
  if (prefix.length > 0) yield prefix;
  yield* createReadStream(path, { start, end: end - 1, highWaterMark: 512 * 1024 });
}
