import { Readable } from 'node:stream';
import { Injectable, ServiceUnavailableException } from '@nestjs/common';
import { Log } from '@trimodal/telemetry';
import { LRUCache } from 'lru-cache';
import pMap from 'p-map';
import { inspect } from '../archive/hour-object';
import { hourOfKey, hourPrefix, type Tree, treePrefix } from '../archive/layout';
import { ObjectStore, type ObjectVersion } from '../storage/object-store';

export interface HourSummary {
  /** In UTC, such as `2027-01-02T13`. */
  hour: string;
  /** @asType integer */
  events: number;
  /** @asType integer */
  bytes: number;
}

export interface HourList {
  /** Oldest first. */
  hours: HourSummary[];
  /** Where there are older hours, pass this as `before` to get them. */
  before?: string;
}

const HOURS_A_DAY = 24;
const AT_ONCE = { concurrency: 16 };

type Listed = ObjectVersion & { key: string };

/** Reads what has been flushed, by any replica. */
@Injectable()
export class ViewReader {
  /** A listing gives sizes but not metadata, and most objects never change again. */
  private readonly known = new LRUCache<string, { etag: string; events: number; bytes: number }>({
    max: 50_000,
  });

  constructor(
    private readonly store: ObjectStore,
    private readonly log: Log,
  ) {}

  async hours(tree: Tree, { before, limit }: { before?: string; limit: number }): Promise<HourList> {
    const folders = await this.orUnavailable(this.store.folders(treePrefix(tree)));
    const days = folders.filter((day) => !before || day < hourPrefix(tree, before));
    // Only the newest days are listed, so a page costs the same however old the archive is.
    let all: [hour: string, objects: Listed[]][] = [];
    while (all.length <= limit && days.length > 0) {
      const next = days.splice(-Math.ceil((limit + 1 - all.length) / HOURS_A_DAY));
      const listed = await pMap(next, (day) => this.objectsByHour(day), AT_ONCE);
      all = [...listed.flatMap((day) => [...day]).filter(([hour]) => !before || hour < before), ...all];
    }
    const hours = await pMap(all.slice(-limit), ([hour, objects]) => this.summarise(hour, objects), AT_ONCE);
    return { hours, before: all.length > limit ? hours[0].hour : undefined };
  }

  /** The hour's lines, one partition after another. Undefined if it has none. */
  async lines(tree: Tree, hour: string): Promise<Readable | undefined> {
    const objects = (await this.objectsByHour(hourPrefix(tree, hour))).get(hour);
    return objects && Readable.from(this.concatenate(objects), { objectMode: false });
  }

  private async *concatenate(objects: Listed[]): AsyncGenerator<Buffer> {
    for (const { key } of objects) yield* await this.orUnavailable(this.store.read(key));
  }

  private async objectsByHour(prefix: string): Promise<Map<string, Listed[]>> {
    const objects = await this.orUnavailable(
      Readable.from(this.store.list(prefix)).toArray() as Promise<Listed[]>,
    );
    return Map.groupBy(
      objects.filter(({ key }) => hourOfKey(key)),
      ({ key }) => hourOfKey(key)!,
    );
  }

  private async summarise(hour: string, objects: Listed[]): Promise<HourSummary> {
    const summary = { hour, events: 0, bytes: 0 };
    for (const { key, etag } of objects) {
      if (this.known.get(key)?.etag !== etag)
        this.known.set(key, await this.orUnavailable(inspect(this.store, key)));
      summary.events += this.known.get(key)?.events ?? 0;
      summary.bytes += this.known.get(key)?.bytes ?? 0;
    }
    return summary;
  }

  private orUnavailable<T>(request: Promise<T>): Promise<T> {
    return request.catch((err: unknown) => {
      this.log.warn({ err }, 'S3 could not be read');
      throw new ServiceUnavailableException('S3 is not available');
    });
  }
}
