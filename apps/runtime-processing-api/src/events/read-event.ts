import {
  type CanonicalEvent,
  CARD_SLOTS,
  EVENT_DOMAINS,
  EVENT_TYPES,
  type EventDomain,
  INTERVAL_DOMAINS,
  LIFECYCLES,
  type RuntimeEvent,
  SOURCE_FAMILIES,
  SOURCE_KINDS,
  toRuntimeEvent,
} from '@trimodal/events';
import { AN_INSTANT, readInstant } from '../requests/instant';
import { isObject } from '../requests/json';
import { A_DRIVER_KEY, A_VEHICLE_KEY, readDriverKey, readVehicleKey } from '../requests/keys';

const MAX_ATTRIBUTES_LENGTH = 8192;

export type ReadEvent =
  { event: RuntimeEvent; problems?: undefined } | { event?: undefined; problems: string[] };

interface Rule {
  /** Worded to follow "must be". */
  expected: string;
  /** The value as it is kept, or undefined where it breaks the rule. */
  read(value: unknown): unknown;
}

const rule = (expected: string, holds: (value: unknown) => boolean): Rule => ({
  expected,
  read: (value) => (holds(value) ? value : undefined),
});
const oneOf = (choices: readonly string[]): Rule =>
  rule(`one of ${choices.join(', ')}`, (value) => choices.includes(value as string));

const TEXT = rule(
  'a text of 1 to 200 characters',
  (value) => typeof value === 'string' && /^[^\p{Cc}\p{Cs}]{1,200}$/u.test(value),
);
const NUMBER = rule('a number', Number.isFinite);
const BOOLEAN = rule('true or false', (value) => typeof value === 'boolean');
const INSTANT = rule(AN_INSTANT, (value) => readInstant(value) !== undefined);

const REQUIRED: Record<string, Rule> = {
  provider: TEXT,
  sourceFamily: oneOf(SOURCE_FAMILIES),
  sourceKind: oneOf(SOURCE_KINDS),
  extractionCode: TEXT,
  sourceRowId: { ...TEXT, read: (value) => TEXT.read(Number.isSafeInteger(value) ? String(value) : value) },
  eventDomain: oneOf(EVENT_DOMAINS),
  eventType: TEXT,
  lifecycle: oneOf(LIFECYCLES),
  occurredAt: INSTANT,
};

// A receiver without a fix reports impossible coordinates. They are evidence all the same, which the plans sort out.
const FIELDS = new Map<string, Rule>(
  Object.entries({
    ...REQUIRED,
    revision: rule('a whole number from 0', (value) => Number.isSafeInteger(value) && (value as number) >= 0),
    driverKey: { expected: A_DRIVER_KEY, read: readDriverKey },
    vehicleKey: { expected: A_VEHICLE_KEY, read: readVehicleKey },
    cardSlot: oneOf(CARD_SLOTS),
    latitude: NUMBER,
    longitude: NUMBER,
    odometerKm: NUMBER,
    country: TEXT,
    attributes: rule(
      `an object of at most ${MAX_ATTRIBUTES_LENGTH} characters of JSON`,
      (value) => isObject(value) && JSON.stringify(value).length <= MAX_ATTRIBUTES_LENGTH,
    ),
  }),
);

/** The attributes that the hub itself reads. Others pass as they are. */
const ATTRIBUTES = Object.entries({
  crew: BOOLEAN,
  manualEntry: BOOLEAN,
  speedKmh: NUMBER,
  downloadLastRecordAt: INSTANT,
  vin: TEXT,
  telematicsId: TEXT,
});

/** What the hub adds may come back, as when events are copied from one hub to another. */
const IGNORED = new Set(['eventId', 'driverEntityId']);

/** Checks one event from outside. Each problem starts with its field. */
export function readEvent(raw: Record<string, unknown>): ReadEvent {
  const problems: string[] = [];
  const fields: Record<string, unknown> = {};
  for (const name in raw) {
    if (raw[name] == null || IGNORED.has(name)) continue;
    const field = FIELDS.get(name);
    fields[name] = field?.read(raw[name]);
    if (!field) problems.push(`${name.slice(0, 80)} is no field of an event (put your own under attributes)`);
    else if (fields[name] === undefined) problems.push(`${name} must be ${field.expected}`);
  }
  for (const name in REQUIRED) {
    if (raw[name] == null) problems.push(`${name} must be ${REQUIRED[name].expected}`);
  }
  if (raw.driverKey == null && raw.vehicleKey == null) problems.push('driverKey or vehicleKey must be given');

  const event = fields as unknown as CanonicalEvent;
  problems.push(...attributeProblems(event), ...domainProblems(event));
  return problems.length > 0 ? { problems } : { event: toRuntimeEvent(event) };
}

function attributeProblems({ attributes = {} }: CanonicalEvent): string[] {
  return ATTRIBUTES.filter(
    ([name, one]) => attributes[name] != null && one.read(attributes[name]) === undefined,
  ).map(([name, { expected }]) => `attributes.${name} must be ${expected}`);
}

/** The types of evidence and of tachograph events are open lists. */
const CLOSED_TYPES: Partial<Record<EventDomain, readonly string[]>> = {
  DRIVER_ACTIVITY: EVENT_TYPES.DRIVER_ACTIVITY,
  VEHICLE_USAGE: EVENT_TYPES.VEHICLE_USAGE,
  SPECIFIC_CONDITION: EVENT_TYPES.SPECIFIC_CONDITION,
};

export function isIntervalDomain(domain: unknown): boolean {
  return (INTERVAL_DOMAINS as readonly unknown[]).includes(domain);
}

function domainProblems({ eventDomain, eventType, lifecycle }: Partial<CanonicalEvent>): string[] {
  if (!eventDomain) return [];
  const problems: string[] = [];
  const types = CLOSED_TYPES[eventDomain];
  if (eventType && types && !types.includes(eventType)) {
    problems.push(`eventType must be one of ${types.join(', ')} in the domain ${eventDomain}`);
  }
  const isInterval = isIntervalDomain(eventDomain);
  if (lifecycle && isInterval === (lifecycle === 'SNAPSHOT')) {
    problems.push(
      `lifecycle must be ${isInterval ? 'START or END' : 'SNAPSHOT'} in the domain ${eventDomain}`,
    );
  }
  return problems;
}
