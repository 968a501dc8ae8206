// What receivers and loggers write around a sentence: when and where it was heard.
import { COLON, COMMA, digits, find, printable, STAR, statedChecksum } from './ascii';
import { remembering, spells } from './remembering';
import { findTime, utcMs } from './time';
import { checksum } from './words';

export interface Notes {
  timeMs?: number;
  station?: string;
  /** Ties the lines of one message together. */
  group?: string;
}

export const NO_NOTES: Notes = { timeMs: undefined, station: undefined, group: undefined };

const MAX_SOURCE_LENGTH = 256;

/** A receiver's name as messages carry it. */
export function sourceName(text: string): string | undefined {
  return printable(text.slice(0, MAX_SOURCE_LENGTH)).toWellFormed().trim() || undefined;
}

export function mergeNotes(preferred: Notes, other: Notes): Notes {
  if (other === NO_NOTES) return preferred;
  if (preferred === NO_NOTES) return other;
  return {
    timeMs: preferred.timeMs ?? other.timeMs,
    station: preferred.station ?? other.station,
    group: preferred.group ?? other.group,
  };
}

const readStation = remembering(sourceName);
const readTime = remembering((text) => findTime(text)?.ms);

const TIME_TAG = 'c'.charCodeAt(0);
const SOURCE_TAG = 's'.charCodeAt(0);
const GROUP_TAG = 'g'.charCodeAt(0);
/** `g:1-2-1234` in NMEA 4.10, and `1G2:1234` in IEC 62320-1. */
const GROUP = /^(?:g:\d+-\d+-|\d+G\d+:)(.+)/;

/** Reads what stands between a tag block's backslashes. Undefined if its checksum fails. */
export function readTagBlock(bytes: Buffer, from: number, to: number): Notes | undefined {
  const star = find(bytes, STAR, from, to);
  if (star < to && !tagChecksumHolds(bytes, from, star)) return undefined;

  const notes: Notes = { timeMs: undefined, station: undefined, group: undefined };
  for (let start = from, end; start < star; start = end + 1) {
    end = find(bytes, COMMA, start, star);
    const tag = bytes[start + 1] === COLON ? bytes[start] : undefined;
    if (tag === TIME_TAG) notes.timeMs = readTime(bytes, start + 2, end);
    else if (tag === SOURCE_TAG) notes.station = readStation(bytes, start + 2, end);
    else notes.group ??= GROUP.exec(printable(bytes.toString('latin1', start, end)))?.[1];
  }
  return notes;
}

function tagChecksumHolds(bytes: Buffer, from: number, star: number): boolean {
  const stated = statedChecksum(bytes, star);
  if (stated === checksum(bytes, from, star)) return true;
  // The Norwegian Coastal Administration's feed puts a group in front without updating the checksum.
  return bytes[from] === GROUP_TAG && stated === checksum(bytes, find(bytes, COMMA, from, star) + 1, star);
}

export function readPrefix(bytes: Buffer, from: number, to: number): Notes {
  return { timeMs: readTime(bytes, from, to), station: undefined, group: undefined };
}

/** Signal strength, slot, time of arrival and counters, as the US Coast Guard's logs have them. */
const MEASUREMENT = /^(?:[sdSTtx]-?[\d.]+|-[\d.]+|\d{0,6}(?:\.\d+)?)$/;

/** Reads `,station,time` and its kin after the checksum. */
export const readSuffix = remembering((text): Notes => {
  const time = findTime(text);
  const fields = text.startsWith(',') ? (time?.rest ?? text).split(',') : [];
  const station = fields.findLast((field) => /^[\w.-]+$/.test(field) && !MEASUREMENT.test(field));
  return { ...NO_NOTES, timeMs: time?.ms, station: station && sourceName(station) };
});

const GATEHOUSE = 'PGHP,1,';

/**
 * Reads `PGHP,1,year,month,day,hour,minute,second,ms,country,region,station,…`, with which GateHouse networks
 * announce the next line. Undefined for any other sentence.
 */
export function readAnnouncement(bytes: Buffer, from: number, star: number): Notes | undefined {
  let start = from + GATEHOUSE.length;
  if (start > star || !spells(GATEHOUSE, bytes, from, start)) return undefined;
  const numbers = [0, 0, 0, 0, 0, 0, 0, 0, 0];
  for (let index = 0; index < numbers.length; index++) {
    const end = find(bytes, COMMA, start, star);
    numbers[index] = digits(bytes, start, end);
    start = end + 1;
  }
  const station = readStation(bytes, start, find(bytes, COMMA, start, star));
  return { timeMs: utcMs(numbers), station, group: undefined };
}
