// What a card and a unit both note of a trip.
import type { Period } from '../../events/spans';
import type { ActivityChange } from '../../format/activity-word';
import { nationOf } from '../../format/nations';
import type { Position } from '../../format/records';
import { DAY, floorTo, isoDate, isoTime, MINUTE } from '../../time';
import { type Mark, type Stretch, type Trip, whereabouts } from './trip';

export interface Download extends Period {
  /** Of the cards. */
  issuedAt: string;
  expiresAt: string;
}

/** The period's UTC days. The last may be unfinished. */
export function daysOf({ from, to }: Period): (Period & { date: string })[] {
  return Array.from({ length: Math.ceil((to - from) / DAY) }, (_, i) => {
    const midnight = from + i * DAY;
    return { date: isoDate(midnight), from: midnight, to: Math.min(midnight + DAY, to) };
  });
}

export function changeOf({ from, activity, trip }: Stretch): ActivityChange {
  const minute = (from - floorTo(from, DAY)) / MINUTE;
  return { minute, activity, slot: 'DRIVER', crew: false, cardInserted: trip?.driver !== undefined };
}

export function odometerAt(trip: Trip, seconds: number): number {
  return Math.floor(whereabouts(trip, seconds).odometerKm);
}

interface Entry {
  time: string;
  position: Position;
  odometerKm: number;
  trip: Trip;
}

export interface Entries {
  places: (Entry & { entryType: number; country: number; region: number })[];
  gnssPositions: Entry[];
  borderCrossings: (Entry & { countryLeft: number; countryEntered: number })[];
  loadOperations: (Entry & { operation: number })[];
}

export function entriesOf(trips: Trip[], { from, to }: Period): Entries {
  const entries: Entries = { places: [], gnssPositions: [], borderCrossings: [], loadOperations: [] };
  for (const trip of trips) {
    const marks = trip.marks.filter(({ at }) => at >= from && at < to).sort((a, b) => a.at - b.at);
    for (const mark of marks) enter(entries, trip, mark);
  }
  return entries;
}

function enter(entries: Entries, trip: Trip, mark: Mark): void {
  const { latitude, longitude, country } = whereabouts(trip, mark.at);
  const time = isoTime(mark.at);
  const position = { time, accuracy: 12, latitude, longitude, authenticated: true };
  const entry = { time, position, odometerKm: odometerAt(trip, mark.at), trip };
  switch (mark.kind) {
    case 'shiftBegins':
    case 'shiftEnds': {
      const entryType = Number(mark.kind === 'shiftEnds');
      entries.places.push({ ...entry, entryType, country: nationOf(country), region: 0 });
      break;
    }
    case 'position':
      entries.gnssPositions.push(entry);
      break;
    case 'border':
      entries.borderCrossings.push({
        ...entry,
        countryLeft: nationOf(mark.left),
        countryEntered: nationOf(mark.entered),
      });
      break;
    case 'load':
    case 'unload':
      entries.loadOperations.push({ ...entry, operation: mark.kind === 'load' ? 1 : 2 });
  }
}
