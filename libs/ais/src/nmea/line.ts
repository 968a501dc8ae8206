// Takes one line apart: `[time] [\tag block\]… !sentence*checksum [suffix]`.
import { BACKSLASH, BANG, DOLLAR, HASH, isLineEnd, SPACE, STAR, statedChecksum } from './ascii';
import {
  mergeNotes,
  NO_NOTES,
  type Notes,
  readAnnouncement,
  readPrefix,
  readSuffix,
  readTagBlock,
} from './notes';
import { isAisAddress, readSentence, type Sentence } from './sentence';
import { checksum, findAtMost } from './words';

export type LineFault =
  'not-nmea' | 'line-too-long' | 'no-checksum' | 'bad-checksum' | 'bad-tag-block' | 'malformed-sentence';

export interface Line {
  /** An announcement holds notes for the next line; `other` is valid, but no AIS. */
  content: Sentence | 'announcement' | 'other' | LineFault;
  notes: Notes;
  end: number;
}

/** NMEA allows 82 characters and 80 for each tag block. Real logs have up to about 300. */
export const MAX_LINE_BYTES = 1024;

/** Reads the line at `start`. The bytes must end with a line break, which stops every search. */
export function readLine(bytes: Buffer, start: number): Line {
  const line = readParts(bytes, start);
  return line.end - start > MAX_LINE_BYTES ? { ...line, content: 'line-too-long' } : line;
}

function readParts(bytes: Buffer, start: number): Line {
  if (bytes[start] === HASH) return { content: 'other', notes: NO_NOTES, end: lineEnd(bytes, start) };

  let tags = NO_NOTES;
  let prefix = NO_NOTES;
  let at = start;
  while (bytes[at] !== BANG && bytes[at] !== DOLLAR) {
    if (isLineEnd(bytes[at]) || at - start > MAX_LINE_BYTES) {
      const isTagsAlone = tags !== NO_NOTES && bytes[at - 1] === BACKSLASH;
      return { content: isTagsAlone ? 'announcement' : 'not-nmea', notes: tags, end: lineEnd(bytes, at) };
    }
    const next = nextMark(bytes, at + 1);
    if (bytes[at] === BACKSLASH) {
      const close = tagBlockEnd(bytes, next);
      const block = bytes[close] === BACKSLASH ? readTagBlock(bytes, at + 1, close) : undefined;
      if (!block) return { content: 'bad-tag-block', notes: tags, end: lineEnd(bytes, at) };
      tags = mergeNotes(block, tags);
      at = close + 1;
    } else {
      if (next - start <= MAX_LINE_BYTES) prefix = mergeNotes(readPrefix(bytes, at, next), prefix);
      at = next;
    }
  }
  return readFromSentence(bytes, at + 1, tags, prefix);
}

function readFromSentence(bytes: Buffer, from: number, tags: Notes, prefix: Notes): Line {
  // Every byte that can end a sentence is `*` or lower, and few others are.
  let star = findAtMost(bytes, STAR, from);
  while (bytes[star] !== STAR && !endsLine(bytes, star)) star = findAtMost(bytes, STAR, star + 1);
  const stated = bytes[star] === STAR ? statedChecksum(bytes, star) : -1;
  if (stated !== checksum(bytes, from, star)) {
    return { content: stated < 0 ? 'no-checksum' : 'bad-checksum', notes: tags, end: suffixEnd(bytes, star) };
  }

  const after = star + 3;
  // Files joined without a line break leave the next line right behind the checksum.
  const end = isMark(bytes[after]) ? after : suffixEnd(bytes, after);
  const hasSuffix = end > after && end - after <= MAX_LINE_BYTES;
  const notes = mergeNotes(tags, hasSuffix ? mergeNotes(readSuffix(bytes, after, end), prefix) : prefix);
  if (isAisAddress(bytes, from))
    return { content: readSentence(bytes, from, star) ?? 'malformed-sentence', notes, end };

  const announced = readAnnouncement(bytes, from, star);
  return announced ? { content: 'announcement', notes: announced, end } : { content: 'other', notes, end };
}

function isMark(byte: number): boolean {
  return isLineEnd(byte) || byte === BANG || byte === DOLLAR || byte === BACKSLASH;
}

function nextMark(bytes: Buffer, from: number): number {
  let at = from;
  while (!isMark(bytes[at])) at++;
  return at;
}

function tagBlockEnd(bytes: Buffer, from: number): number {
  let at = from;
  while (bytes[at] !== BACKSLASH && !isLineEnd(bytes[at])) at++;
  return at;
}

function lineEnd(bytes: Buffer, from: number): number {
  let at = from;
  while (!isLineEnd(bytes[at])) at++;
  return at;
}

/** A line cut short loses its line break too, so the start of another AIS sentence also ends it. */
function endsLine(bytes: Buffer, at: number): boolean {
  return isLineEnd(bytes[at]) || (bytes[at] === BANG && isAisAddress(bytes, at + 1));
}

function suffixEnd(bytes: Buffer, from: number): number {
  let at = from;
  while (!endsLine(bytes, at)) at++;
  return at;
}

/** Where the next line starts, past line breaks, blanks and the NULs of an idle serial port. */
export function nextLineStart(bytes: Buffer, from: number): number {
  let at = from;
  while (at < bytes.length && bytes[at] <= SPACE) at++;
  return at;
}
