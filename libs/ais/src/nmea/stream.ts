import { isoTime } from '@trimodal/processing/iso-time';
import { Payload, type PayloadFault } from '../codec/payload';
import type { Reception } from '../codec/read-values';
import { messageForm } from '../codec/select-form';
import type { Form } from '../layout/form';
import { type Announcement, Announcements } from './announcements';
import { isLineEnd, LF, printable } from './ascii';
import {
  type Fragment,
  FragmentBuffer,
  type Fragments,
  joinPayloads,
  restoreFragment,
  sourceOf,
  type StoredFragment,
  storeFragment,
} from './fragments';
import { type Line, type LineFault, MAX_LINE_BYTES, nextLineStart, readLine } from './line';
import { mergeNotes, NO_NOTES, type Notes, sourceName } from './notes';
import { MAX_FRAGMENTS, type Sentence } from './sentence';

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
export interface Outcome {
  lines: number;
  ignored: number;
  rejections: Rejection[];
}

/** All that a decoder remembers between records. It survives `JSON.stringify`, and holds no NUL. */
export interface DecoderState {
  unfinished: StoredFragment[][];
  announcements: Announcement[];
}

/** Record time after which a fragment or an announcement has waited in vain. A feeder's restart fits in. */
const PATIENCE_MS = 5 * 60_000;
const MAX_CLOCK_LEAD_MS = 5 * 60_000;

const joined = Buffer.alloc(MAX_FRAGMENTS * MAX_LINE_BYTES);

/** Finds the messages in a stream of NMEA lines. However it is split into records, they are the same. */
export abstract class NmeaStream {
  private readonly fragments: FragmentBuffer;
  private readonly announcements: Announcements;
  private readonly payload = new Payload();
  private spelt = { timeMs: NaN, text: '' };

  private key: string | undefined;
  private recordTimeMs: number | undefined;
  private outcome = emptyOutcome();

  /** Starts afresh, or from where `state()` was called. */
  constructor(state?: DecoderState | null) {
    const { unfinished = [], announcements = [] } = state ?? {};
    this.fragments = new FragmentBuffer(
      unfinished.map((lines) => lines.map(restoreFragment)),
      (lines) => this.rejectAll('incomplete-message', lines),
    );
    this.announcements = new Announcements(announcements);
  }

  /** Called for each message. The payload is reused for the next. */
  protected abstract accept(form: Form, payload: Payload, reception: Reception): void;

  protected read({ value, key, timeMs }: NmeaRecord): Outcome {
    this.key = key ? sourceName(key) : undefined;
    this.recordTimeMs = timeMs;
    this.outcome = emptyOutcome();
    if (timeMs !== undefined) this.expire(timeMs - PATIENCE_MS);

    const bytes = withLineBreak(typeof value === 'string' ? Buffer.from(value) : value);
    let announced = this.announcements.take(this.key);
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
    this.fragments.detachFrom(bytes);
    if (announced) this.announcements.keep(announced);
    return this.outcome;
  }

  /** Ends the stream, and so rejects the fragments that still wait. */
  end(): Outcome {
    this.outcome = emptyOutcome();
    this.expire(Infinity);
    return this.outcome;
  }

  /** A snapshot, or null when nothing waits. */
  state(): DecoderState | null {
    const [{ unfinished }, announcements] = [this.fragments, this.announcements.waiting];
    if (unfinished.length === 0 && announcements.length === 0) return null;
    return {
      unfinished: unfinished.map((lines) => lines.map(storeFragment)),
      announcements,
    };
  }

  private decodeLine(
    bytes: Buffer,
    start: number,
    { content, notes: own, end }: Line,
    announced: Notes,
  ): void {
    this.outcome.lines++;
    const notes = mergeNotes(own, announced);
    let fault: RejectionReason | undefined;
    if (typeof content === 'string') {
      if (content === 'announcement' || content === 'other') this.outcome.ignored++;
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
        bytes,
        start,
        end,
      });
    }
    if (fault) this.reject(fault, bytes.subarray(start, end), notes.station ?? this.key);
  }

  private addFragment(fragment: Fragment): void {
    const fragments = this.fragments.add(fragment);
    if (fragments === 'waiting') return;
    if (fragments === 'orphan') return this.rejectAll('orphan-fragment', [fragment]);

    const length = joinPayloads(fragments, joined);
    const notes = fragments.reduce((earlier, { notes }) => mergeNotes(earlier, notes), NO_NOTES);
    // Only the last line's fill bits count.
    const fault = this.decodePayload(joined, 0, length, fragment.sentence, notes);
    if (fault) this.rejectAll(fault, fragments);
  }

  private decodePayload(
    bytes: Buffer,
    from: number,
    to: number,
    sentence: Sentence,
    notes: Notes,
  ): RejectionReason | undefined {
    const { payload } = this;
    const form = payload.load(bytes, from, to, sentence.fillBits) ? messageForm(payload) : 'bad-payload';
    if (typeof form === 'string') return form;

    const { recordTimeMs } = this;
    const isAhead = recordTimeMs !== undefined && (notes.timeMs ?? 0) > recordTimeMs + MAX_CLOCK_LEAD_MS;
    const timeMs = isAhead ? recordTimeMs : (notes.timeMs ?? recordTimeMs);
    this.accept(form, payload, {
      receivedAt: timeMs === undefined ? null : this.spell(timeMs),
      timeCorrected: isAhead || undefined,
      source: notes.station ?? this.key ?? null,
      channel: sentence.channel,
      ownStation: sentence.ownStation,
    });
    return undefined;
  }

  /** Lines in a row share their time. */
  private spell(timeMs: number): string {
    if (timeMs !== this.spelt.timeMs) this.spelt = { timeMs, text: isoTime(timeMs) };
    return this.spelt.text;
  }

  private expire(beforeMs: number): void {
    this.fragments.expire(beforeMs);
    this.announcements.expire(beforeMs);
  }

  private rejectAll(reason: RejectionReason, fragments: Fragments): void {
    for (const { bytes, start, end } of fragments)
      this.reject(reason, bytes.subarray(start, end), sourceOf(fragments[0]));
  }

  private reject(reason: RejectionReason, bytes: Buffer, source: string | undefined): void {
    const line = printable(bytes.toString('utf8', 0, MAX_LINE_BYTES));
    this.outcome.rejections.push({ reason, line, source: source ?? null });
  }
}

function emptyOutcome(): Outcome {
  return { lines: 0, ignored: 0, rejections: [] };
}

function withLineBreak(bytes: Buffer): Buffer {
  return bytes.length === 0 || isLineEnd(bytes[bytes.length - 1])
    ? bytes
    : Buffer.concat([bytes, Buffer.of(LF)]);
}
