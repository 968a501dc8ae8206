import { NO_TAGS, type Tags } from '../compile/expression';
import type { CorrelationKey } from '../compile/pattern';
import type { EplEvent } from '../compile/types';

/** Up to this many waiters, checking each is quicker than hashing a key. */
const MAX_LISTED = 4;

/** The links are in the waiter itself, so that joining and leaving allocate nothing. */
export interface Waiting<Self extends Waiting<Self>> {
  readonly tags: Tags;
  room: WaitingRoom<Self> | undefined;
  older: Self | undefined;
  younger: Self | undefined;
}

/**
 * The instances that wait at one filter, oldest first. A room that gets crowded divides by the filter's next
 * correlation key, so an event meets only a few waiters however many there are, and in whichever order the keys
 * were written.
 */
export class WaitingRoom<Waiter extends Waiting<Waiter>> {
  private oldest: Waiter | undefined = undefined;
  private youngest: Waiter | undefined = undefined;
  private listed = 0;
  private rooms: Map<unknown, WaitingRoom<Waiter>> | undefined = undefined;

  constructor(
    private readonly keys: readonly CorrelationKey[],
    private readonly depth = 0,
    private readonly parent?: WaitingRoom<Waiter>,
    private readonly keyInParent?: unknown,
  ) {}

  /** The first of the waiters that the event might concern. The others follow by `younger`. */
  oldestFor(event: EplEvent): Waiter | undefined {
    if (!this.rooms) return this.oldest;
    const key = this.keys[this.depth].ofEvent(event, NO_TAGS);
    return key === null ? undefined : this.rooms.get(key)?.oldestFor(event);
  }

  add(waiter: Waiter): void {
    if (this.listed === MAX_LISTED && this.depth < this.keys.length) this.divide();
    if (this.rooms) return this.roomFor(waiter, this.rooms).add(waiter);

    waiter.room = this;
    waiter.older = this.youngest;
    waiter.younger = undefined;
    if (this.youngest) this.youngest.younger = waiter;
    else this.oldest = waiter;
    this.youngest = waiter;
    this.listed++;
  }

  /** To be called on `waiter.room`. */
  remove(waiter: Waiter): void {
    if (waiter.older) waiter.older.younger = waiter.younger;
    else this.oldest = waiter.younger;
    if (waiter.younger) waiter.younger.older = waiter.older;
    else this.youngest = waiter.older;
    waiter.room = undefined;
    if (--this.listed === 0) this.parent?.close(this.keyInParent);
  }

  private divide(): void {
    let waiter = this.oldest;
    this.oldest = this.youngest = undefined;
    this.listed = 0;
    this.rooms = new Map();
    while (waiter) {
      const { younger } = waiter;
      this.add(waiter);
      waiter = younger;
    }
  }

  private roomFor(waiter: Waiter, rooms: Map<unknown, WaitingRoom<Waiter>>): WaitingRoom<Waiter> {
    const key = this.keys[this.depth].ofTags(undefined, waiter.tags);
    let room = rooms.get(key);
    if (!room) rooms.set(key, (room = new WaitingRoom(this.keys, this.depth + 1, this, key)));
    return room;
  }

  private close(key: unknown): void {
    this.rooms?.delete(key);
    if (this.rooms?.size !== 0) return;
    this.rooms = undefined;
    this.parent?.close(this.keyInParent);
  }
}
