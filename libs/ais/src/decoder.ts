import { pack, type PackedMessage } from './codec/packed';
import { type PayloadFault, readMessage } from './codec/read-message';
import type { AisMessage } from './messages.generated';
import { isLineEnd, LF, printable } from './nmea/ascii';
import { type Fragment, FragmentBuffer, type Fragments, sourceOf } from './nmea/fragments';
import { type Line, type LineFault, MAX_LINE_BYTES, nextLineStart, readLine } from './nmea/line';
import { mergeNotes, NO_NOTES, type Notes, sourceName } from './nmea/notes';
import type { Sentence } from './nmea/sentence';
import { IsoClock } from './nmea/time';

export type RejectionReason = LineFault | PayloadFault | 'orphan-fragment' | 'incomplete-message';

export interface Rejection {
  reason: RejectionReason;
  /** The line, cut to 1,024 bytes, with U+FFFD in place of control characters. */
  line: string;
  source: string | null;
}

/** Whole lines, such as a Kafka record holds. The last needs no line break. */
export interface NmeaRecord {
  value: Buffer | string;
  /** The receiver, for lines that name none. */
  key?: string | null;
  /** When it was appended: the time of lines that have none, and the clock by which fragments expire. */
  timeMs?: number;
}

/**
 * What a record came to. Each line ends up in one message, or is ignored, or is rejected; a fragment does so in
 * the record that completes its message or gives it up. Blank lines do not count.
 */
export interface Decoded {
  lines: number;
  messages: AisMessage[];
  /** The same messages, packed, if the decoder was asked for that. */
  packed: PackedMessage[];
  ignored: number;
  rejections: Rejection[];
}

/** A `$PGHP` line or a lone tag block, which waits for the next line under its key. */
interface Announcement {
  key?: string;
  recordTimeMs?: number;
  notes: Notes;
}

/** All that a decoder remembers between records. It survives `JSON.stringify`, and holds no NUL. */
export interface DecoderState {
  unfinished: Fragments[];
  announcements: Announcement[];
}

/** Record time after which a fragment or an announcement has waited in vain. A feeder's restart fits in. */
const PATIENCE_MS = 5 * 60_000;
const MAX_CLOCK_LEAD_MS = 5 * 60_000;
const MAX_ANNOUNCEMENTS = 4096;

/** Decodes a stream of NMEA lines. However it is split into records, it gives the same messages. */
export class AisDecoder {
  private readonly fragments: FragmentBuffer;
  /** By key, oldest first. */
  private readonly announcements: Map<string | undefined, Announcement>;
  private readonly clock = new IsoClock();

  private key: string | undefined;
  private recordTimeMs: number | undefined;
  private decoded = nothingDecoded();

  /** Starts afresh, or from where `state()` was called. */
  constructor(
    state?: DecoderState | null,
    private readonly options: { pack?: boolean } = {},
  ) {
    const { unfinished = [], announcements = [] } = state ?? {};
    this.fragments = new FragmentBuffer(copied(unfinished), (lines) =>
      this.rejectAll('incomplete-message', lines),
    );
    this.announcements = new Map(announcements.map((announcement) => [announcement.key, announcement]));
  }

  decode({ value, key, timeMs }: NmeaRecord): Decoded {
    this.key = key ? sourceName(key) : undefined;
    this.recordTimeMs = timeMs;
    this.decoded = nothingDecoded();
    if (timeMs !== undefined) this.expire(timeMs - PATIENCE_MS);

    const bytes = withLineBreak(typeof value === 'string' ? Buffer.from(value) : value);
    let announced = this.takeAnnouncement();
    let start = nextLineStart(bytes, 0);
    while (start < bytes.length) {
      const line = readLine(bytes, start);
      this.decodeLine(bytes, start, line, announced?.notes ?? NO_NOTES);
      announced =
        line.content === 'announcement'
          ? { key: this.key, recordTimeMs: timeMs, notes: line.notes }
          : undefined;
      start = nextLineStart(bytes, line.end);
    }
    if (announced) this.keepAnnouncement(announced);
    return this.decoded;
  }

  /** Ends the stream, and so rejects the fragments that still wait. */
  end(): Decoded {
    this.decoded = nothingDecoded();
    this.expire(Infinity);
    return this.decoded;
  }

  /** A snapshot, or null when nothing waits. */
  state(): DecoderState | null {
    const { unfinished } = this.fragments;
    if (unfinished.length === 0 && this.announcements.size === 0) return null;
    return { unfinished: copied(unfinished), announcements: [...this.announcements.values()] };
  }

  private decodeLine(
    bytes: Buffer,
    start: number,
    { content, notes: own, end }: Line,
    announced: Notes,
  ): void {
    this.decoded.lines++;
    const notes = mergeNotes(own, announced);
    let fault: RejectionReason | undefined;
    if (typeof content === 'string') {
      if (content === 'announcement' || content === 'other') this.decoded.ignored++;
      else fault = content;
    } else if (content.count === 1) {
      fault = this.decodePayload(bytes, content.payloadStart, content.payloadEnd, content, notes);
    } else {
      this.addFragment({
        sentence: content,
        notes,
        namesStation: own.station !== undefined,
        key: this.key,
        recordTimeMs: this.recordTimeMs,
        line: lineText(bytes, start, end),
        payload: printable(bytes.toString('latin1', content.payloadStart, content.payloadEnd)),
      });
    }
    if (fault) this.reject(fault, lineText(bytes, start, end), notes.station ?? this.key);
  }

  private addFragment(fragment: Fragment): void {
    const fragments = this.fragments.add(fragment);
    if (fragments === 'waiting') return;
    if (fragments === 'orphan') return this.rejectAll('orphan-fragment', [fragment]);

    const joined = Buffer.from(fragments.map(({ payload }) => payload).join(''));
    const notes = fragments.map(({ notes }) => notes).reduce(mergeNotes);
    // Only the last line's fill bits count.
    const fault = this.decodePayload(joined, 0, joined.length, fragment.sentence, notes);
    if (fault) this.rejectAll(fault, fragments);
  }

  private decodePayload(
    bytes: Buffer,
    from: number,
    to: number,
    sentence: Sentence,
    notes: Notes,
  ): RejectionReason | undefined {
    const { recordTimeMs } = this;
    const isAhead = recordTimeMs !== undefined && (notes.timeMs ?? 0) > recordTimeMs + MAX_CLOCK_LEAD_MS;
    const timeMs = isAhead ? recordTimeMs : (notes.timeMs ?? recordTimeMs);
    const reception = {
      receivedAt: timeMs === undefined ? null : this.clock.format(timeMs),
      timeCorrected: isAhead || undefined,
      source: notes.station ?? this.key ?? null,
      channel: sentence.channel,
      ownStation: sentence.ownStation,
    };
    const message = readMessage(bytes, from, to, sentence.fillBits, reception);
    if (typeof message === 'string') return message;
    this.decoded.messages.push(message);
    if (this.options.pack)
      this.decoded.packed.push(pack(bytes.toString('latin1', from, to), sentence.fillBits, reception));
    return undefined;
  }

  private takeAnnouncement(): Announcement | undefined {
    const announcement = this.announcements.get(this.key);
    if (announcement) this.announcements.delete(this.key);
    return announcement;
  }

  private keepAnnouncement(announcement: Announcement): void {
    this.announcements.set(this.key, announcement);
    if (this.announcements.size > MAX_ANNOUNCEMENTS)
      this.announcements.delete(this.announcements.keys().next().value);
  }

  private expire(beforeMs: number): void {
    this.fragments.expire(beforeMs);
    for (const { key, recordTimeMs = -Infinity } of this.announcements.values()) {
      if (recordTimeMs >= beforeMs) break;
      this.announcements.delete(key);
    }
  }

  private rejectAll(reason: RejectionReason, fragments: Fragments): void {
    for (const { line } of fragments) this.reject(reason, line, sourceOf(fragments[0]));
  }

  private reject(reason: RejectionReason, line: string, source: string | undefined): void {
    this.decoded.rejections.push({ reason, line, source: source ?? null });
  }
}

function nothingDecoded(): Decoded {
  return { lines: 0, messages: [], packed: [], ignored: 0, rejections: [] };
}

function copied(unfinished: readonly Fragments[]): Fragments[] {
  return unfinished.map((fragments) => [...fragments]);
}

function withLineBreak(bytes: Buffer): Buffer {
  return bytes.length === 0 || isLineEnd(bytes[bytes.length - 1])
    ? bytes
    : Buffer.concat([bytes, Buffer.of(LF)]);
}

function lineText(bytes: Buffer, start: number, end: number): string {
  return printable(bytes.toString('utf8', start, Math.min(end, start + MAX_LINE_BYTES)));
}
