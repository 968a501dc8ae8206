// Builders of small files for this library's tests.
import type { ActivityType, CanonicalEvent } from '@trimodal/events';
import type { CardDay } from './card/card';
import { decodeTachograph } from './decode';
import { toEvents } from './events/to-events';
import type { ActivityChange } from './format/activity-word';
import type { Generation } from './format/field';
import type { CardId } from './format/records';
import type { ApplicationContent, CardContent, UnitContent } from './generate';
import type { BlockRecords, UnitRecords } from './unit/unit-layouts';

export const DATE = '2026-05-04';

export function at(clock: string): string {
  return `${DATE}T${clock.length === 5 ? `${clock}:00` : clock}Z`;
}

export function change(
  clock: string,
  activity: ActivityType,
  rest: Partial<ActivityChange> = {},
): ActivityChange {
  const [hour, minute] = clock.split(':').map(Number);
  return { minute: hour * 60 + minute, activity, slot: 'DRIVER', crew: false, cardInserted: true, ...rest };
}

export function aDay(date: string, ...changes: ActivityChange[]): CardDay {
  return { date, presenceCounter: 1234, distanceKm: 321, changes };
}

export function aCard(gen1: ApplicationContent, rest: Partial<CardContent> = {}): CardContent {
  const holder = {
    issuingNation: 12,
    cardNumber: '1234567890123400',
    issuingAuthority: 'Demo Authority',
    issuedAt: '2025-01-01T00:00:00Z',
    validFrom: '2025-01-02T00:00:00Z',
    expiresAt: '2030-01-01T00:00:00Z',
    surname: 'Driver 01',
    firstNames: 'Demo',
    birthDate: '1980-02-29',
    language: 'cs',
  };
  return { generation: 'gen2v2', holder, gen1, ...rest };
}

export function aCardId(digit: number, type = 1): CardId {
  return { type, nation: 13, number: `${String(digit).repeat(14)}00` };
}

export function aCycle(
  card: CardId,
  from: string,
  to: string | null,
  rest: Partial<UnitRecords['cardCycles']> = {},
): UnitRecords['cardCycles'] {
  return {
    surname: `Driver ${card.number[0]}`,
    firstNames: 'Demo',
    card,
    cardExpiresAt: '2030-01-01T00:00:00Z',
    insertedAt: at(from),
    odometerAtInsertionKm: 1000,
    slot: 'DRIVER',
    withdrawnAt: to && at(to),
    odometerAtWithdrawalKm: to ? 1100 : null,
    previousVehicle: { nation: 0, registration: '', withdrawnAt: null },
    manualInput: false,
    ...rest,
  };
}

/** One day of a unit that was downloaded later. Each record goes into the block that has a place for it. */
export function aUnit(given: BlockRecords, generation: Generation = 'gen2v2'): UnitContent {
  const records = {
    vin: ['DEM00000000000001'],
    registration: [{ nation: 13, registration: 'HH-AB 123' }],
    registrationNumber: ['HH-AB 123'],
    downloadedAt: ['2026-05-06T08:00:00Z'],
    date: [at('23:59:59')],
    odometerKm: [1100],
    ...given,
  };
  const kinds = ['overview', 'activities', 'events', 'speeds', 'technical'] as const;
  return { generation, blocks: kinds.map((kind) => ({ kind, records })) };
}

export function eventsIn(bytes: Buffer, domain: string): CanonicalEvent[] {
  return toEvents(decodeTachograph(bytes)).filter(({ eventDomain }) => eventDomain === domain);
}

/** Such as `DRIVE 06:00..08:30`, with the day where it is not `DATE`, and what `detail` adds. */
export function intervalsIn(
  bytes: Buffer,
  domain: string,
  detail?: (start: CanonicalEvent) => string,
): string[] {
  const events = eventsIn(bytes, domain);
  const clock = (event?: CanonicalEvent): string =>
    event?.occurredAt.replace(`${DATE}T`, '').replace(/(:00)?Z/, '') ?? '';
  return events
    .filter(({ lifecycle }) => lifecycle === 'START')
    .map((start) => {
      const end = events.find(
        ({ lifecycle, sourceRowId }) => lifecycle === 'END' && sourceRowId === start.sourceRowId,
      );
      return `${start.eventType} ${clock(start)}..${clock(end)} ${detail?.(start) ?? ''}`.trim();
    });
}
