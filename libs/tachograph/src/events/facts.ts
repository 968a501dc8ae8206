// What each kind of record says, whether a card or a unit stored it.
import type { CanonicalEvent } from '@trimodal/events';
import { incidentName } from '../format/incident-types';
import { countryOf } from '../format/nations';
import type { Position } from '../format/records';
import { secondsOf } from '../time';
import type { Period } from './spans';

/** One record. With a `to` it is an interval, and otherwise a snapshot. */
export interface Fact extends Pick<
  CanonicalEvent,
  | 'eventDomain'
  | 'eventType'
  | 'driverKey'
  | 'vehicleKey'
  | 'cardSlot'
  | 'latitude'
  | 'longitude'
  | 'odometerKm'
  | 'country'
  | 'attributes'
> {
  from: number;
  to?: number;
  odometerAtEndKm?: number;
  /** Tells records of one type apart that begin in the same second. */
  variant?: string | number;
}

export type Subject = Pick<Fact, 'driverKey' | 'vehicleKey'>;

interface Located {
  position?: Position;
  odometerKm: number | null;
}

/** An interval whose start is set. One with no end is open, and one that ends before its start is empty. */
export function periodOf(start: string | null, end: string | null): Period[] {
  if (start === null) return [];
  const from = secondsOf(start);
  return [{ from, to: end === null ? Infinity : Math.max(from, secondsOf(end)) }];
}

function snapshot(time: string | null, { position, odometerKm }: Located, what: Omit<Fact, 'from'>): Fact[] {
  if (time === null) return [];
  const fact: Fact = { ...what, from: secondsOf(time), odometerKm: odometerKm ?? undefined };
  // A receiver that never had a fix leaves zeros, which are no place in the Gulf of Guinea.
  if (position?.time && position.latitude !== null && position.longitude !== null) {
    fact.latitude = position.latitude;
    fact.longitude = position.longitude;
    const { authenticated } = position;
    if (authenticated !== undefined) fact.attributes = { ...fact.attributes, authenticated };
  }
  return [fact];
}

export function placeFacts(
  place: Located & { time: string | null; entryType: number; country: number },
): Fact[] {
  const isEnteredByHand = place.entryType >> 1 === 1;
  return snapshot(place.time, place, {
    eventDomain: 'PLACE',
    eventType: place.entryType % 2 === 0 ? 'WORK_PERIOD_BEGIN' : 'WORK_PERIOD_END',
    country: countryOf(place.country),
    variant: place.country,
    attributes: { manualEntry: isEnteredByHand },
  });
}

export function positionFacts(fix: Located & { time: string | null }): Fact[] {
  const facts = snapshot(fix.time, fix, { eventDomain: 'POSITION', eventType: 'POSITION' });
  return facts.filter(({ latitude }) => latitude !== undefined);
}

export function borderFacts(
  crossing: Located & { position: Position; countryLeft: number; countryEntered: number },
): Fact[] {
  return snapshot(crossing.position.time, crossing, {
    eventDomain: 'BORDER_CROSSING',
    eventType: 'BORDER_CROSSING',
    country: countryOf(crossing.countryEntered),
    variant: crossing.countryEntered,
    attributes: { countryLeft: countryOf(crossing.countryLeft) },
  });
}

const LOAD_OPERATIONS = ['LOAD', 'UNLOAD', 'LOAD_AND_UNLOAD'];

export function loadFacts(entry: Located & { time: string | null; operation: number }): Fact[] {
  const eventType = LOAD_OPERATIONS[entry.operation - 1] as string | undefined;
  return eventType ? snapshot(entry.time, entry, { eventDomain: 'LOAD_UNLOAD', eventType }) : [];
}

export function incidentFacts(incident: {
  type: number;
  beganAt: string | null;
  endedAt: string | null;
  maxSpeedKmh?: number;
  averageSpeedKmh?: number;
}): Fact[] {
  const { type, maxSpeedKmh: speedKmh, averageSpeedKmh } = incident;
  return periodOf(incident.beganAt, incident.endedAt).map((period) => ({
    ...period,
    eventDomain: 'TACHOGRAPH_EVENT',
    eventType: incidentName(type),
    variant: type,
    attributes: { typeCode: type, ...(speedKmh !== undefined && { speedKmh, averageSpeedKmh }) },
  }));
}

export function about(subject: Subject, facts: Fact[]): Fact[] {
  return facts.map((fact) => ({ ...fact, ...subject }));
}
