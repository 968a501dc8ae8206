import { appendFileSync, createReadStream, rmSync, truncateSync } from 'node:fs';
import { isUnseen, type Position } from '@trimodal/kafka';
import { type Contents, followedBy, NO_CONTENTS } from '../archive/hour-object';
import { type LineHead, lineHeads } from '../archive/lines';
import type { FileRange } from '../storage/object-store';

/** Consecutive lines of one hour and partition, in order of offset. */
export interface Lines extends Contents {
  first: Omit<LineHead, 'bytes'>;
  data: Buffer;
}

/** A staging file: lines that are waiting to be added to one object. It is open only while it is written or read. */
export class Segment {
  bytes = 0;
  contents = NO_CONTENTS;
  /** A flush has taken it, so it grows no more. */
  sealed = false;

  constructor(
    private readonly path: string,
    private readonly first: Lines['first'],
  ) {}

  /** Synchronous, so that a flush sees a batch's lines and its offsets together or not at all. */
  append(lines: Lines): void {
    // Cuts off a line that a full disk tore, and fails if the file has been deleted.
    if (this.bytes > 0) truncateSync(this.path, this.bytes);
    appendFileSync(this.path, lines.data);
    this.bytes += lines.data.length;
    this.contents = followedBy(this.contents, lines);
  }

  /** The lines that an object which ends at `stored` lacks. Undefined if it has them all. */
  async beyond(stored: Position | undefined): Promise<{ range: FileRange; contents: Contents } | undefined> {
    const range = { path: this.path, start: 0, end: this.bytes };
    if (isUnseen(this.first, stored)) return { range, contents: this.contents };

    let { events } = this.contents;
    const file = createReadStream(this.path, { end: this.bytes - 1 });
    for await (const line of lineHeads(file)) {
      if (isUnseen(line, stored)) break;
      range.start += line.bytes;
      events--;
    }
    file.destroy();
    return events > 0 ? { range, contents: { ...this.contents, events } } : undefined;
  }

  remove(): void {
    rmSync(this.path, { force: true });
  }
}
