import type { RuntimeEvent } from '@trimodal/events';
import { contains, type Span } from '@trimodal/processing';
import type { EvidenceOutput, SupportEvidence, SupportEvidenceNormalization } from './evidence';

export interface OwnedEvent {
  event: RuntimeEvent;
  /** The driver whom a vehicle-only event was attached to. */
  attachedTo?: string;
}

/** A tachograph stores all ones, in three bytes, for a reading that it does not have. */
const UNKNOWN_ODOMETER_KM = 0xff_ff_ff;

const IGNITION_STATES: Partial<Record<string, boolean>> = { IGNITION_ON: true, IGNITION_OFF: false };

/** @param events in time order, the better source first at one instant */
export function normalizeEvidence(events: readonly OwnedEvent[], period: Span): EvidenceOutput {
  const evidence: SupportEvidence[] = [];
  const normalization: SupportEvidenceNormalization = {
    inputEvents: 0,
    outputEvents: 0,
    changedEvents: 0,
    droppedEvents: 0,
    changes: {},
    drops: {},
  };
  for (const owned of events) {
    const item = inOneShape(owned);
    const changes = correct(item);
    const original = findSameFact(item, evidence);
    const drop = original ? 'DUPLICATE' : reasonToDrop(item);
    if (original) complete(original, item);
    if (!drop) evidence.push(item);
    if (contains(period, item.atMs)) tally(normalization, changes, drop);
  }
  return { evidence, normalization };
}

function inOneShape({ event, attachedTo }: OwnedEvent): SupportEvidence {
  const ignitionOn = event.attributes?.ignitionOn;
  return {
    atMs: event.occurredAtMs,
    eventDomain: event.eventDomain,
    eventType: event.eventType,
    sourceFamily: event.sourceFamily,
    sourceKind: event.sourceKind,
    driverKey: event.driverKey ?? attachedTo,
    vehicleKey: event.vehicleKey,
    attached: attachedTo !== undefined,
    latitude: event.latitude,
    longitude: event.longitude,
    odometerKm: event.odometerKm,
    speedKmh: event.attributes?.speedKmh,
    ignitionOn:
      IGNITION_STATES[event.eventType] ?? (typeof ignitionOn === 'boolean' ? ignitionOn : undefined),
    country: event.country,
  };
}

/** Takes out values that cannot be true, and names each change. */
function correct(item: SupportEvidence): string[] {
  const changes: string[] = [];
  const { latitude, longitude, odometerKm, speedKmh, country } = item;
  if ((latitude !== undefined || longitude !== undefined) && !isPosition(latitude, longitude)) {
    item.latitude = item.longitude = undefined;
    changes.push('POSITION_REMOVED');
  }
  if (odometerKm !== undefined && !(odometerKm >= 0 && odometerKm < UNKNOWN_ODOMETER_KM)) {
    item.odometerKm = undefined;
    changes.push('ODOMETER_REMOVED');
  }
  if (speedKmh !== undefined && !(typeof speedKmh === 'number' && speedKmh >= 0)) {
    item.speedKmh = undefined;
    changes.push('SPEED_REMOVED');
  }
  if (country !== undefined && country !== country.toUpperCase()) {
    item.country = country.toUpperCase();
    changes.push('COUNTRY_UPPERCASED');
  }
  return changes;
}

/** Receivers that have no fix report 0, 0. */
function isPosition(latitude = NaN, longitude = NaN): boolean {
  return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude !== 0 || longitude !== 0);
}

function reasonToDrop(item: SupportEvidence): string | undefined {
  if (item.eventDomain === 'POSITION' && item.latitude === undefined) return 'NO_POSITION';
  if (item.eventDomain === 'ODOMETER' && item.odometerKm === undefined) return 'NO_ODOMETER';
  return undefined;
}

function findSameFact(item: SupportEvidence, kept: readonly SupportEvidence[]): SupportEvidence | undefined {
  for (let index = kept.length - 1; index >= 0 && kept[index].atMs === item.atMs; index--) {
    if (isSameFact(kept[index], item)) return kept[index];
  }
  return undefined;
}

/** A card and its vehicle unit record the same places, though only one of them may name the vehicle. */
function isSameFact(a: SupportEvidence, b: SupportEvidence): boolean {
  const sameVehicle =
    a.vehicleKey === b.vehicleKey || a.vehicleKey === undefined || b.vehicleKey === undefined;
  return a.eventType === b.eventType && a.driverKey === b.driverKey && sameVehicle;
}

/** The lower source fills only what the better one lacks. */
function complete(original: SupportEvidence, duplicate: SupportEvidence): void {
  original.vehicleKey ??= duplicate.vehicleKey;
  original.latitude ??= duplicate.latitude;
  original.longitude ??= duplicate.longitude;
  original.odometerKm ??= duplicate.odometerKm;
  original.speedKmh ??= duplicate.speedKmh;
  original.ignitionOn ??= duplicate.ignitionOn;
  original.country ??= duplicate.country;
}

function tally(counts: SupportEvidenceNormalization, changes: string[], drop: string | undefined): void {
  counts.inputEvents++;
  if (drop) {
    counts.droppedEvents++;
    counts.drops[drop] = (counts.drops[drop] ?? 0) + 1;
    return;
  }
  counts.outputEvents++;
  if (changes.length > 0) counts.changedEvents++;
  for (const change of changes) counts.changes[change] = (counts.changes[change] ?? 0) + 1;
}
