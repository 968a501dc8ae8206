import { isOrdered, readChanges } from '../format/activity-word';
import { type FileWarning, warn } from '../problems';
import type { CardDay } from './card';
import { dayHeader } from './card-layouts';
import { type CardObject, OBJECT_HEADER_BYTES } from './card-objects';

export const POINTER_BYTES = 4;
export const DAY_HEADER_BYTES = dayHeader.size('gen1');

/** Reads `oldest (2) | newest (2) | ring`, whose pointers are byte offsets into a ring of days of any length. */
export function readActivityRing(object: CardObject, warnings: FileWarning[]): CardDay[] {
  const { value, offset } = object;
  if (value.length < POINTER_BYTES + DAY_HEADER_BYTES) return [];
  const size = object.length - POINTER_BYTES;
  const [oldest, newest] = [value.readUInt16BE(0), value.readUInt16BE(2)];
  if (oldest >= size || newest >= size) {
    warn(warnings, offset, 'The pointers of the activities lie outside their file, so no day was read');
    return [];
  }

  // The ring wraps anywhere, even inside a header field, so it is laid out straight first.
  const ring = value.subarray(POINTER_BYTES);
  const wrapped = ring.subarray(0, ring.length === size ? oldest : 0);
  const bytes = Buffer.concat([ring.subarray(oldest), wrapped]);
  const newestAt = (newest - oldest + size) % size;
  const warnAt = (at: number, problem: string): void =>
    warn(warnings, offset + OBJECT_HEADER_BYTES + POINTER_BYTES + ((oldest + at) % size), problem);

  const days: CardDay[] = [];
  for (let at = 0; at <= newestAt;) {
    const length = at + DAY_HEADER_BYTES <= bytes.length ? bytes.readUInt16BE(at + 2) : NaN;
    const isUnusedCard = length === 0 && newestAt === 0;
    if (isUnusedCard) break;
    const end = at + length;
    if (!(length >= DAY_HEADER_BYTES && length % 2 === 0 && end <= (at < newestAt ? newestAt : size))) {
      warnAt(at, 'A day of activities is damaged, so it and the days after it were not read');
      break;
    }
    if (end > bytes.length) break;

    const { midnight, presenceCounter, distanceKm } = dayHeader.read({ bytes, at, generation: 'gen1' });
    const changes = readChanges(bytes, at + DAY_HEADER_BYTES, end);
    const date = midnight?.slice(0, 10);
    if (date) days.push({ date, presenceCounter, distanceKm, changes });
    else warnAt(at, 'A day of activities has no date and was skipped');
    if (date && !isOrdered(changes)) warnAt(at, `The activities of ${date} are not in time order`);
    at = end;
  }
  return days;
}
