import type { Period } from '../../events/spans';
import type { ActivityChange } from '../../format/activity-word';
import type { Generation } from '../../format/field';
import { incidentType } from '../../format/incident-types';
import { CARD_TYPE, type CardId } from '../../format/records';
import { DAY, isoTime } from '../../time';
import type { BlockRecords, UnitRecords } from '../../unit/unit-layouts';
import type { UnitContent } from '../encode-unit';
import { changeOf, daysOf, type Download, entriesOf, odometerAt } from './recording';
import { clip, type Lorry, type Offence, type Stretch, stretchesOf, type Trip, tripAround } from './trip';

const EMPTY_SEAT: ActivityChange = {
  minute: 0,
  activity: 'BREAK_REST',
  slot: 'CO_DRIVER',
  crew: false,
  cardInserted: false,
};

export function unitContent(
  lorry: Lorry,
  trips: Trip[],
  download: Download,
  generation: Generation,
): UnitContent {
  const stretches = stretchesOf(trips, download);
  const overview: BlockRecords = {
    vin: [lorry.vin],
    registration: [lorry],
    registrationNumber: [lorry.registration],
    downloadedAt: [isoTime(download.to)],
    downloadable: [{ from: isoTime(download.from), to: isoTime(download.to) }],
    slotStatus: [{ driver: stretches.at(-1)?.trip?.driver ? CARD_TYPE.driver : 0, coDriver: 0 }],
  };
  return {
    generation,
    blocks: [
      { kind: 'overview', records: overview },
      ...daysOf(download).map((day) => ({
        kind: 'activities' as const,
        records: dayRecords(day, trips, stretches, download),
      })),
      { kind: 'events', records: incidents(trips, download) },
      { kind: 'technical', records: { calibrations: [calibration(lorry, download)] } },
    ],
  };
}

function cardOf({ driver }: Trip): CardId | null {
  return driver
    ? { type: CARD_TYPE.driver, nation: driver.nation, number: driver.cardNumber, generation: 2 }
    : null;
}

function withCards<T extends { trip: Trip }>(
  entry: T,
): T & Record<'card' | 'driverCard' | 'coDriverCard', CardId | null> {
  return { ...entry, card: cardOf(entry.trip), driverCard: cardOf(entry.trip), coDriverCard: null };
}

function dayRecords(day: Period, trips: Trip[], stretches: Stretch[], download: Download): BlockRecords {
  const today = trips.filter(({ from, to }) => from < day.to && to >= day.from);
  const entries = entriesOf(today, day);
  return {
    date: [isoTime(Math.min(day.to, day.from + DAY - 1))],
    odometerKm: [odometerAt(tripAround(trips, day.to), day.to)],
    cardCycles: today.flatMap((trip) => cardCycles(trip, download)),
    changes: [...clip(stretches, day).map(changeOf), EMPTY_SEAT],
    places: entries.places.map(withCards),
    gnssPositions: entries.gnssPositions.map(withCards),
    borderCrossings: entries.borderCrossings.map(withCards),
    loadOperations: entries.loadOperations.map(withCards),
  };
}

function cardCycles(trip: Trip, download: Download): UnitRecords['cardCycles'][] {
  if (!trip.driver) return [];
  const isWithdrawn = trip.to <= download.to;
  return [
    {
      ...trip.driver,
      card: cardOf(trip),
      cardExpiresAt: download.expiresAt,
      insertedAt: isoTime(trip.from),
      odometerAtInsertionKm: odometerAt(trip, trip.from),
      slot: 'DRIVER',
      withdrawnAt: isWithdrawn ? isoTime(trip.to) : null,
      odometerAtWithdrawalKm: isWithdrawn ? odometerAt(trip, trip.to) : null,
      previousVehicle: { nation: 0, registration: '', withdrawnAt: null },
      manualInput: true,
    },
  ];
}

function incidents(trips: Trip[], download: Period): BlockRecords {
  const of = (wanted: Offence, type: number): UnitRecords['events'][] =>
    trips.flatMap((trip) =>
      trip.offences
        .filter(({ offence, from, to }) => offence === wanted && from >= download.from && to <= download.to)
        .map(({ from, to }) => ({
          ...withCards({ trip }),
          type,
          purpose: 0,
          beganAt: isoTime(from),
          endedAt: isoTime(to),
          driverCardAtEnd: cardOf(trip),
          coDriverCardAtEnd: null,
          similarEvents: 1,
        })),
    );
  const speeds = { maxSpeedKmh: 97, averageSpeedKmh: 94 };
  return {
    events: of('driving-without-card', incidentType('DRIVING_WITHOUT_CARD')),
    overspeeds: of('overspeed', incidentType('OVERSPEED')).map((event) => ({ ...event, ...speeds })),
  };
}

function calibration(lorry: Lorry, { issuedAt, expiresAt }: Download): UnitRecords['calibrations'] {
  return {
    ...lorry,
    purpose: 2,
    workshopName: 'Demo Workshop',
    workshopAddress: '',
    workshopCard: { type: CARD_TYPE.workshop, nation: lorry.nation, number: 'DEMOWORKSHOP1000' },
    workshopCardExpiresAt: expiresAt,
    vehicleImpulsesPerKm: 8000,
    unitImpulsesPerKm: 8000,
    tyreCircumferenceMm: 3150,
    tyreSize: '315/70 R22.5',
    authorisedSpeedKmh: 90,
    oldOdometerKm: 0,
    newOdometerKm: 0,
    oldTime: issuedAt,
    newTime: issuedAt,
    nextCalibrationAt: expiresAt,
  };
}
