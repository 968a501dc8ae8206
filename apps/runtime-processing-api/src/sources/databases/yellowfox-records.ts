import type { YellowFoxConfig } from '@trimodal/config';
import { CARD_SLOTS, type CardSlot, type Lifecycle, type RuntimeEvent } from '@trimodal/events';
import { DAY_MS, firstIndexWhere } from '@trimodal/processing';
import { recordOf, type SourceRecord } from '../source';

/** Whatever is booked, no activity other than rest lasts longer. It bounds what must be read around a window. */
export const LONGEST_WORK_MS = DAY_MS;

/** One row of a vehicle: a booking, or a position where it has no `eventType`. */
export interface Report {
  rowId: string;
  atMs: number;
  driverKey?: string;
  eventType?: number;
  state?: number;
  ignition?: boolean;
  latitude?: number;
  longitude?: number;
  speedKmh?: number;
  odometerKm?: number;
}

export interface VehicleReports {
  vehicleKey: string;
  /** In time order. */
  reports: Report[];
  nowMs: number;
}

interface Booking extends Report {
  slot: CardSlot;
  /** `IN`, `OUT` or an activity. Missing for an unknown state, which still ends what went before. */
  meaning?: string;
  isCard: boolean;
}

type Particulars = Pick<RuntimeEvent, 'extractionCode' | 'eventDomain' | 'eventType'> & Partial<RuntimeEvent>;

/** Turns what one vehicle reported into intervals and evidence. */
export function yellowFoxRecords(
  vehicle: VehicleReports,
  codes: YellowFoxConfig,
  warn: (text: string) => void,
): SourceRecord[] {
  const bookings = vehicle.reports.flatMap((report) => bookingOf(report, codes, warn)).sort(inBookingOrder);
  return [...intervalsOf(bookings, vehicle, codes.silence), ...evidenceOf(vehicle)];
}

function bookingOf(report: Report, codes: YellowFoxConfig, warn: (text: string) => void): Booking[] {
  const { eventType, state } = report;
  if (eventType === undefined) return [];
  const isCard = eventType in codes.cardTypes;
  const slot = (isCard ? codes.cardTypes : codes.activityTypes)[eventType] as CardSlot | undefined;
  const meaning =
    slot && ((isCard ? codes.cardStates : codes.activityStates)[String(state)] as string | undefined);
  if (!meaning) warn(`YELLOWFOX_DB: event_type ${eventType} with state ${state ?? null} is in no code table`);
  return slot ? [{ ...report, slot, meaning, isCard }] : [];
}

/** Within one second a card leaves, the next enters, and then its activity begins. */
function inBookingOrder(a: Booking, b: Booking): number {
  const rank = ({ isCard, meaning }: Booking): number => (!isCard ? 2 : meaning === 'IN' ? 1 : 0);
  return a.atMs - b.atMs || rank(a) - rank(b);
}

/** A card is in until its slot's next card booking. An activity lasts until its slot's next booking of any kind. */
function intervalsOf(bookings: Booking[], vehicle: VehicleReports, silenceMs: number): SourceRecord[] {
  const records: SourceRecord[] = [];
  const cards: Partial<Record<CardSlot, Booking>> = {};
  const activities: Partial<Record<CardSlot, { booking: Booking; driverKey?: string; crew: boolean }>> = {};

  const endUse = (slot: CardSlot, next?: Booking): void => {
    const card = cards[slot];
    if (!card?.driverKey) return;
    const use: Particulars = {
      extractionCode: 'D8_CARD',
      eventDomain: 'VEHICLE_USAGE',
      eventType: 'CARD_IN_VEHICLE',
      cardSlot: slot,
    };
    records.push(interval(vehicle, card, next, use));
  };

  const endActivity = (slot: CardSlot, next?: Booking): void => {
    const { booking, driverKey, crew } = activities[slot] ?? {};
    // What an empty co-driver's slot records is nobody's.
    if (!booking?.meaning || (slot === 'CO_DRIVER' && !driverKey)) return;
    const isRest = booking.meaning === 'BREAK_REST';
    const endMs = isRest
      ? next?.atMs
      : endOfWork(booking.atMs, next?.atMs ?? vehicle.nowMs, vehicle, silenceMs);
    if (endMs !== undefined && endMs <= booking.atMs) return;
    const activity: Particulars = {
      extractionCode: 'D8_ACTIVITY',
      eventDomain: 'DRIVER_ACTIVITY',
      eventType: booking.meaning,
      driverKey,
      cardSlot: slot,
      attributes: { crew },
    };
    const end = endMs === undefined || endMs === next?.atMs ? next : { atMs: endMs };
    records.push(interval(vehicle, booking, end, activity));
  };

  for (const booking of bookings) {
    const { slot } = booking;
    endActivity(slot, booking);
    if (booking.isCard) {
      endUse(slot, booking);
      cards[slot] = booking.meaning === 'IN' ? booking : undefined;
    }
    const driverKey = booking.driverKey ?? cards[slot]?.driverKey;
    const crew = CARD_SLOTS.every((one) => cards[one] !== undefined);
    activities[slot] = booking.isCard ? undefined : { booking, driverKey, crew };
  }
  for (const slot of CARD_SLOTS) {
    endActivity(slot);
    endUse(slot);
  }
  return records;
}

/** Any report of the vehicle shows that it would have booked a change. Once it falls silent, nothing does. */
function endOfWork(startMs: number, nextMs: number, { reports }: VehicleReports, silenceMs: number): number {
  const latestMs = Math.min(nextMs, startMs + LONGEST_WORK_MS);
  let knownToMs = startMs + silenceMs;
  let index = firstIndexWhere(reports, ({ atMs }) => atMs > startMs);
  while (knownToMs < latestMs && reports[index]?.atMs <= knownToMs)
    knownToMs = reports[index++].atMs + silenceMs;
  return Math.min(knownToMs, latestMs);
}

function interval(
  { vehicleKey }: VehicleReports,
  start: Report,
  end: Pick<Report, 'atMs' | 'odometerKm'> | undefined,
  particulars: Particulars,
): SourceRecord {
  const open = { ...particulars, attributes: { ...particulars.attributes, open: true } };
  if (!end) return recordOf(eventOf(vehicleKey, start, 'START', open));
  return recordOf(
    eventOf(vehicleKey, start, 'START', particulars),
    eventOf(vehicleKey, { ...start, atMs: end.atMs, odometerKm: end.odometerKm }, 'END', particulars),
  );
}

/** Each report is one piece of evidence, which carries the ignition. It belongs to the vehicle, whoever drove. */
function evidenceOf({ vehicleKey, reports }: VehicleReports): SourceRecord[] {
  const records: SourceRecord[] = [];
  const add = (report: Report, particulars: Particulars): void => {
    const ofVehicle = { ...report, driverKey: undefined };
    records.push(recordOf(eventOf(vehicleKey, ofVehicle, 'SNAPSHOT', particulars)));
  };
  let wasOn: boolean | undefined;
  for (const report of reports) {
    const { eventType, state, latitude, longitude, speedKmh, ignition } = report;
    const origin = eventType === undefined ? 'GPS' : 'D8';
    const attributes = { speedKmh, ignitionOn: ignition, bookingType: eventType, bookingState: state };
    if (latitude !== undefined || report.odometerKm !== undefined) {
      const domain = latitude === undefined ? 'ODOMETER' : 'POSITION';
      const extractionCode = `${origin}_${domain}`;
      add(report, {
        extractionCode,
        eventDomain: domain,
        eventType: domain,
        latitude,
        longitude,
        attributes,
      });
    }
    // The first report shows no change, only a state.
    if (ignition !== undefined && wasOn !== undefined && ignition !== wasOn) {
      const change = ignition ? 'IGNITION_ON' : 'IGNITION_OFF';
      add(report, {
        extractionCode: `${origin}_IGNITION`,
        eventDomain: 'IGNITION',
        eventType: change,
        latitude,
        longitude,
      });
    }
    wasOn = ignition ?? wasOn;
  }
  return records;
}

function eventOf(vehicleKey: string, report: Report, lifecycle: Lifecycle, what: Particulars): RuntimeEvent {
  return {
    eventId: undefined,
    provider: 'YELLOWFOX',
    sourceFamily: 'YELLOWFOX_DB',
    sourceKind: 'TELEMATICS',
    extractionCode: what.extractionCode,
    sourceRowId: report.rowId,
    revision: undefined,
    eventDomain: what.eventDomain,
    eventType: what.eventType,
    lifecycle,
    occurredAtMs: report.atMs,
    driverKey: what.driverKey ?? report.driverKey,
    driverEntityId: undefined,
    vehicleKey,
    cardSlot: what.cardSlot,
    latitude: what.latitude,
    longitude: what.longitude,
    odometerKm: report.odometerKm,
    country: undefined,
    attributes: what.attributes,
  };
}
