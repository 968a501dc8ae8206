import type { Notes } from './notes';
import type { Sentence } from './sentence';

/** One line of a message that has several. */
export interface Fragment {
  sentence: Sentence;
  notes: Notes;
  /** Whether the station stood on the line itself. If it did, it probably does on the message's other lines. */
  namesStation: boolean;
  /** The key and the time of the record that held it. */
  key?: string;
  recordTimeMs?: number;
  /** The line lies between two positions of these bytes, to which `sentence` refers too. */
  bytes: Buffer;
  start: number;
  end: number;
}

/** A fragment as plain data, with its line as Latin-1. */
export type StoredFragment = Omit<Fragment, 'bytes' | 'start' | 'end'> & { line: string };

export function storeFragment({ bytes, start, end, sentence, ...rest }: Fragment): StoredFragment {
  return {
    ...rest,
    sentence: {
      ...sentence,
      payloadStart: sentence.payloadStart - start,
      payloadEnd: sentence.payloadEnd - start,
    },
    // PostgreSQL refuses NUL, and the decoder treats every control character alike.
    line: bytes.toString('latin1', start, end).replaceAll('\0', '\x01'),
  };
}

export function restoreFragment({
  sentence,
  notes,
  namesStation,
  key,
  recordTimeMs,
  line,
}: StoredFragment): Fragment {
  return {
    sentence,
    notes,
    namesStation,
    key,
    recordTimeMs,
    bytes: Buffer.from(line, 'latin1'),
    start: 0,
    end: line.length,
  };
}

/** The lines of a message so far. */
export type Fragments = Fragment[];

/** Beyond this many unfinished messages, the oldest is given up. */
const MAX_UNFINISHED = 4096;

/** A message is on the air for a fraction of a second, so lines timed further apart are of different ones. */
const MAX_SPREAD_MS = 60_000;

/** Joins the lines of messages. What it gives up goes to `abandon`. */
export class FragmentBuffer {
  constructor(
    /** Oldest first. */
    readonly unfinished: Fragments[],
    private readonly abandon: (fragments: Fragments) => void,
  ) {}

  /** Gives the whole message once this was its last line. */
  add(fragment: Fragment): Fragments | 'waiting' | 'orphan' {
    if (fragment.sentence.number === 1) {
      this.start(fragment);
      return 'waiting';
    }
    const index = this.indexOfStart(fragment);
    if (index < 0) return 'orphan';
    const fragments = this.unfinished[index];
    if (fragments.push(fragment) < fragment.sentence.count) return 'waiting';
    this.remove(index);
    return fragments;
  }

  /** Gives up the messages that began before a record time. */
  expire(beforeMs: number): void {
    while (this.unfinished.length > 0 && (this.unfinished[0][0].recordTimeMs ?? -Infinity) < beforeMs) {
      this.abandon(this.unfinished.shift()!);
    }
  }

  /** Copies the waiting lines out of a record, which its owner may then reuse or free. */
  detachFrom(record: Buffer): void {
    for (const fragments of this.unfinished) {
      fragments.forEach((fragment, index) => {
        if (fragment.bytes === record) fragments[index] = restoreFragment(storeFragment(fragment));
      });
    }
  }

  private start(fragment: Fragment): void {
    const stale = this.unfinished.findLastIndex(
      ([first]) =>
        sameSequence(first, fragment) &&
        sourceOf(first) === sourceOf(fragment) &&
        first.notes.group === fragment.notes.group,
    );
    if (stale >= 0) this.abandon(this.remove(stale));
    if (this.unfinished.push([fragment]) > MAX_UNFINISHED) this.abandon(this.unfinished.shift()!);
  }

  private remove(index: number): Fragments {
    return index === this.unfinished.length - 1
      ? this.unfinished.pop()!
      : this.unfinished.splice(index, 1)[0];
  }

  /** The newest message that the line can continue, preferring one whose first line was tagged the same way. */
  private indexOfStart(next: Fragment): number {
    let loose = -1;
    for (let index = this.unfinished.length - 1; index >= 0; index--) {
      const fragments = this.unfinished[index];
      const [first] = fragments;
      if (fragments.length !== next.sentence.number - 1 || !canContinue(first, next)) continue;
      if (
        first.notes.group === next.notes.group &&
        (next.notes.group || first.namesStation === next.namesStation)
      ) {
        return index;
      }
      if (loose < 0) loose = index;
    }
    return loose;
  }
}

/** Writes the payload of a whole message into `target`, and gives its length. */
export function joinPayloads(fragments: Fragments, target: Uint8Array): number {
  let length = 0;
  for (const { bytes, sentence } of fragments) {
    for (let at = sentence.payloadStart, end = sentence.payloadEnd; at < end; at++)
      target[length++] = bytes[at];
  }
  return length;
}

export function sourceOf({ notes, key }: Fragment): string | undefined {
  return notes.station ?? key;
}

function sameSequence({ sentence: a }: Fragment, { sentence: b }: Fragment): boolean {
  return (
    a.sequenceId === b.sequenceId &&
    a.channel === b.channel &&
    a.talker === b.talker &&
    a.ownStation === b.ownStation
  );
}

/** Later lines often leave out the station, the group or the time, so only what both lines state can differ. */
function canContinue(first: Fragment, next: Fragment): boolean {
  if (!sameSequence(first, next) || first.sentence.count !== next.sentence.count) return false;
  const [a, b] = [first.notes, next.notes];
  if (a.group && b.group && a.group !== b.group) return false;
  if (a.timeMs && b.timeMs && Math.abs(a.timeMs - b.timeMs) > MAX_SPREAD_MS) return false;
  return a.station && b.station ? a.station === b.station : first.key === next.key;
}
