import type { Position, TopicPartition } from '@trimodal/kafka';
import { followedBy, type HourObject, inspect, NO_CONTENTS, toMetadata } from '../archive/hour-object';
import type { ObjectStore } from '../storage/object-store';
import { type Lines, Segment } from './segment';
import type { StagingFolder } from './staging-folder';

/** The request after a conflict can meet a closed connection, so two would be too few. */
const UPLOAD_ATTEMPTS = 3;

/** One object of the archive, and the lines that are staged for it. */
export class Bucket {
  /** How far its records have been stored or staged. */
  seen?: Position;
  private segments: Segment[] = [];

  private constructor(
    readonly key: string,
    readonly source: TopicPartition,
    /** The object as we last saw it. Every write is conditional on that. */
    private stored: HourObject | undefined,
  ) {
    this.seen = stored?.end;
  }

  static async open(store: ObjectStore, key: string, source: TopicPartition): Promise<Bucket> {
    return new Bucket(key, source, await inspect(store, key));
  }

  get stagedBytes(): number {
    return this.segments.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  stage(lines: Lines, folder: StagingFolder): void {
    const last = this.segments.at(-1);
    // Offsets start again in a recreated topic, and within a segment they must rise.
    if (last && !last.sealed && lines.first.offset >= last.contents.end.nextOffset) last.append(lines);
    else this.startSegment(lines, folder);
    this.seen = followedBy({ events: 0, end: this.seen ?? NO_CONTENTS.end }, lines).end;
  }

  /** Fixes what the next `upload` takes. */
  seal(): void {
    for (const segment of this.segments) segment.sealed = true;
  }

  /** Adds the sealed segments to the object, and deletes each once it is there. */
  async upload(store: ObjectStore): Promise<void> {
    for (const segment of this.segments.filter(({ sealed }) => sealed)) {
      await this.uploadSegment(store, segment);
      this.segments = this.segments.filter((other) => other !== segment);
      segment.remove();
    }
  }

  discard(): void {
    for (const segment of this.segments.splice(0)) segment.remove();
  }

  private startSegment(lines: Lines, folder: StagingFolder): void {
    const segment = new Segment(folder.newPath(), lines.first);
    try {
      segment.append(lines);
    } catch (error) {
      segment.remove();
      throw error;
    }
    this.segments.push(segment);
  }

  /** After a conflict or a lost reply the object may hold some of the lines, so it is read again and they are left out. */
  private async uploadSegment(store: ObjectStore, segment: Segment): Promise<void> {
    for (let attempt = 1; this.segments.includes(segment); attempt++) {
      try {
        const missing = await segment.beyond(this.stored?.end);
        if (!missing) return;
        const contents = followedBy(this.stored ?? NO_CONTENTS, missing.contents);
        const version = await store.append(this.key, this.stored, missing.range, toMetadata(contents));
        this.stored = { ...version, ...contents };
        return;
      } catch (error) {
        if (attempt === UPLOAD_ATTEMPTS) throw error;
        this.stored = await inspect(store, this.key);
      }
    }
    throw new Error('The partition was taken away during the upload');
  }
}
