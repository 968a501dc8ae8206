import type { Notes } from './notes';

/** A `$PGHP` line or a lone tag block, which waits for the next line under its key. */
export interface Announcement {
  key?: string;
  recordTimeMs?: number;
  notes: Notes;
}

const MAX_WAITING = 4096;

/** The announcements that ended a record, one for each key. */
export class Announcements {
  /** Oldest first. */
  private readonly byKey: Map<string | undefined, Announcement>;

  constructor(waiting: Announcement[]) {
    this.byKey = new Map(waiting.map((announcement) => [announcement.key, announcement]));
  }

  get waiting(): Announcement[] {
    return [...this.byKey.values()];
  }

  take(key: string | undefined): Announcement | undefined {
    const announcement = this.byKey.get(key);
    if (announcement) this.byKey.delete(key);
    return announcement;
  }

  keep(announcement: Announcement): void {
    this.byKey.set(announcement.key, announcement);
    if (this.byKey.size > MAX_WAITING) this.byKey.delete(this.byKey.keys().next().value);
  }

  expire(beforeMs: number): void {
    for (const { key, recordTimeMs = -Infinity } of this.byKey.values()) {
      if (recordTimeMs >= beforeMs) break;
      this.byKey.delete(key);
    }
  }
}
