import { resolveDateTime } from '@trimodal/soap';
import { isPlausibleTime } from '../notifications/train-event';
import type { Movement } from './movement';

/** Above what the XSD allows, even in UTF-16 units, and below what an index entry can hold. */
const MAX_TEXT_LENGTH = 400;

export type ReadRecord =
  | { kind: 'movement'; movement: Movement }
  | { kind: 'rejected'; reason: 'not-json' | 'not-a-train-event'; detail: string };

type Fields = Partial<Record<string, unknown>>;

/** Reads a record of `train.events`, where producers other than the gateway may have written anything. */
export function readMovement(json: string): ReadRecord {
  try {
    return { kind: 'movement', movement: toMovement(fields(JSON.parse(json))) };
  } catch (error) {
    const reason = error instanceof SyntaxError ? 'not-json' : 'not-a-train-event';
    return { kind: 'rejected', reason, detail: (error as Error).message };
  }
}

function toMovement(event: Fields): Movement {
  const arrived = event.eventType === 'ARRIVAL';
  if (!arrived && event.eventType !== 'DEPARTURE') throw new Error('eventType must be ARRIVAL or DEPARTURE');
  const details = fields(arrived ? event.arrival : event.departure);
  return {
    eventId: text(event, 'eventId'),
    trainNumber: text(event, 'trainNumber'),
    status: arrived ? 'ARRIVED' : 'DEPARTED',
    stationCode: text(event, 'stationCode'),
    stationName: optional(text, event, 'stationName'),
    scheduledTime: optional(time, details, 'scheduledTime'),
    actualTime: time(details, 'actualTime'),
    platform: optional(text, details, 'platform'),
    updatedAt: time(event, 'timestamp'),
  };
}

function fields(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? value : {};
}

function optional(read: typeof text, from: Fields, name: string): string | undefined {
  return from[name] == null || from[name] === '' ? undefined : read(from, name);
}

function text(from: Fields, name: string): string {
  const value = from[name];
  if (typeof value !== 'string' || value === '' || value.length > MAX_TEXT_LENGTH) {
    throw new Error(`${name} must be text of 1 to ${MAX_TEXT_LENGTH} characters`);
  }
  if (value.includes('\0') || !value.isWellFormed())
    throw new Error(`${name} holds a character that is no text`);
  return value;
}

function time(from: Fields, name: string): string {
  const resolved = resolveDateTime(text(from, name));
  if (resolved.kind !== 'instant' || !isPlausibleTime(resolved.atMs)) {
    throw new Error(`${name} must be an ISO 8601 time with a zone`);
  }
  return new Date(resolved.atMs).toISOString();
}
