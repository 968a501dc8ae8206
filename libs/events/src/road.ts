export const SOURCE_FAMILIES = ['TACHOGRAPH_FILE_SESSION', 'TACHOGRAPH_DB', 'YELLOWFOX_DB'] as const;
export type SourceFamily = (typeof SOURCE_FAMILIES)[number];

/** In order of precedence: where sources overlap, an earlier kind beats a later one. */
export const SOURCE_KINDS = ['DRIVER_CARD', 'VEHICLE_UNIT', 'TELEMATICS'] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

/** Domains whose events come in START and END pairs. */
export const INTERVAL_DOMAINS = [
  'DRIVER_ACTIVITY',
  'VEHICLE_USAGE',
  'SPECIFIC_CONDITION',
  'TACHOGRAPH_EVENT',
] as const;

/** Domains whose events are single SNAPSHOTs. */
export const EVIDENCE_DOMAINS = [
  'POSITION',
  'PLACE',
  'BORDER_CROSSING',
  'LOAD_UNLOAD',
  'IGNITION',
  'ODOMETER',
] as const;

export const EVENT_DOMAINS = [...INTERVAL_DOMAINS, ...EVIDENCE_DOMAINS] as const;
export type EventDomain = (typeof INTERVAL_DOMAINS)[number] | (typeof EVIDENCE_DOMAINS)[number];

export const ACTIVITY_TYPES = ['DRIVE', 'WORK', 'AVAILABILITY', 'BREAK_REST'] as const;
export type ActivityType = (typeof ACTIVITY_TYPES)[number];

/** The event types of each domain. Those of `TACHOGRAPH_EVENT` are an open list. */
export const EVENT_TYPES = {
  DRIVER_ACTIVITY: ACTIVITY_TYPES,
  VEHICLE_USAGE: ['CARD_IN_VEHICLE'],
  SPECIFIC_CONDITION: ['FERRY_TRAIN', 'OUT_OF_SCOPE'],
  POSITION: ['POSITION'],
  PLACE: ['WORK_PERIOD_BEGIN', 'WORK_PERIOD_END'],
  BORDER_CROSSING: ['BORDER_CROSSING'],
  LOAD_UNLOAD: ['LOAD', 'UNLOAD', 'LOAD_AND_UNLOAD'],
  IGNITION: ['IGNITION_ON', 'IGNITION_OFF'],
  ODOMETER: ['ODOMETER'],
} as const;

export const LIFECYCLES = ['START', 'END', 'SNAPSHOT'] as const;
export type Lifecycle = (typeof LIFECYCLES)[number];

export const CARD_SLOTS = ['DRIVER', 'CO_DRIVER'] as const;
export type CardSlot = (typeof CARD_SLOTS)[number];

export interface EventAttributes {
  /** Two cards were in the vehicle: multi-manning. */
  crew?: boolean;
  /** The driver entered the activity by hand, for a time when the card was out. */
  manualEntry?: boolean;
  /** On a START that has no END because it was still going on at the download. */
  open?: boolean;
  speedKmh?: number;
  ignitionOn?: boolean;
  /** The time of the last record of the download that the event came from. Of two downloads, the later wins. */
  downloadLastRecordAt?: string;
  [name: string]: unknown;
}

/** A point in time on the road. An interval is a START and an END with one `sourceRowId`. */
export interface CanonicalEvent {
  /** Added by the hub. */
  eventId?: string;
  /** Such as `TACHOGRAPH` or `YELLOWFOX`. */
  provider: string;
  sourceFamily: SourceFamily;
  sourceKind: SourceKind;
  /** Which of the source's records the event came from, such as `CARD_ACTIVITY`. */
  extractionCode: string;
  sourceRowId: string;
  /** Of two versions of one event, the higher revision wins. */
  revision?: number;
  eventDomain: EventDomain;
  eventType: string;
  lifecycle: Lifecycle;
  /** @format date-time */
  occurredAt: string;
  /** The issuing nation in decimal and the card number's first 14 characters: `12:12345678901234`. */
  driverKey?: string;
  /** Added by the hub. */
  driverEntityId?: string;
  /** The nation in decimal and the plate in upper case without separators: `13:HHAB123`. */
  vehicleKey?: string;
  cardSlot?: CardSlot;
  latitude?: number;
  longitude?: number;
  odometerKm?: number;
  /** ISO 3166-1 alpha-2. */
  country?: string;
  attributes?: EventAttributes;
}

/** The last two characters of a card number count replacements and renewals, so the key leaves them out. */
export function driverKeyOf(nation: number, cardNumber: string): string {
  return `${nation}:${cardNumber.slice(0, 14)}`;
}

export function vehicleKeyOf(nation: number, plate: string): string {
  return `${nation}:${plate.toUpperCase().replace(/[^\p{L}\p{N}]/gu, '')}`;
}

/** The card number or the plate in a key. */
export function withoutNation(key: string): string {
  return key.slice(key.indexOf(':') + 1);
}

/** A canonical event as plans read it. Its time is a number, so that no loop parses or compares dates. */
export interface RuntimeEvent extends Omit<CanonicalEvent, 'occurredAt'> {
  /** Milliseconds since 1970. */
  occurredAtMs: number;
}

/** Every field is spelled out so that all events share one shape, which keeps reading them quick. */
export function toRuntimeEvent(event: CanonicalEvent): RuntimeEvent {
  return {
    eventId: event.eventId,
    provider: event.provider,
    sourceFamily: event.sourceFamily,
    sourceKind: event.sourceKind,
    extractionCode: event.extractionCode,
    sourceRowId: event.sourceRowId,
    revision: event.revision,
    eventDomain: event.eventDomain,
    eventType: event.eventType,
    lifecycle: event.lifecycle,
    occurredAtMs: Date.parse(event.occurredAt),
    driverKey: event.driverKey,
    driverEntityId: event.driverEntityId,
    vehicleKey: event.vehicleKey,
    cardSlot: event.cardSlot,
    latitude: event.latitude,
    longitude: event.longitude,
    odometerKm: event.odometerKm,
    country: event.country,
    attributes: event.attributes,
  };
}
