import { hash, randomUUID } from 'node:crypto';
import type { TrainEvent, TrainMovement } from '@trimodal/events';
import { isoTime } from '@trimodal/processing/iso-time';
import { HOUR_MS, MINUTE_MS } from '@trimodal/processing/time';
import type { Movement } from '@trimodal/schemas/train-info.generated';
import { clientFault, excerpt, resolveDateTime, type SoapFault } from '@trimodal/soap';

const MAX_AHEAD_MS = 24 * HOUR_MS;
// Some platforms send the year 1 or 9999 for a time that was never set.
const EARLIEST_MS = Date.UTC(1900, 0);
const LATEST_MS = Date.UTC(3000, 0);

export interface Receipt {
  /** Who sent the notification. Two callers may use the same `messageId`. */
  caller: string;
  receivedAtMs: number;
  defaultTimeZone?: string;
}

/** The event that a schema-valid notification stands for. Throws a Client fault for a time that cannot be right. */
export function toTrainEvent(
  eventType: TrainEvent['eventType'],
  request: Movement,
  receipt: Receipt,
): TrainEvent {
  const { trainNumber, stationCode, stationName, messageId } = request;
  const movement = toMovement(request, receipt);
  const eventId = messageId
    ? uuidOf([receipt.caller, messageId, eventType, trainNumber, stationCode, stationName, movement])
    : randomUUID();
  const timestamp = isoTime(receipt.receivedAtMs);
  return eventType === 'ARRIVAL'
    ? { eventId, eventType, timestamp, trainNumber, stationCode, stationName, arrival: movement }
    : { eventId, eventType, timestamp, trainNumber, stationCode, stationName, departure: movement };
}

export function delayMinutes(scheduledMs: number, actualMs: number): number {
  // Adding zero turns the -0 of a train that is seconds early into 0.
  return Math.trunc((actualMs - scheduledMs) / MINUTE_MS) + 0;
}

export function isPlausibleTime(atMs: number): boolean {
  return atMs >= EARLIEST_MS && atMs < LATEST_MS;
}

function toMovement({ scheduledTime, actualTime, platform }: Movement, receipt: Receipt): TrainMovement {
  const actualMs = readTime('actualTime', actualTime, receipt);
  if (actualMs > receipt.receivedAtMs + MAX_AHEAD_MS) {
    throw invalidTime('actualTime', actualTime, 'is more than 24 hours ahead');
  }
  const scheduledMs =
    scheduledTime === undefined ? undefined : readTime('scheduledTime', scheduledTime, receipt);
  return {
    scheduledTime: scheduledMs === undefined ? undefined : isoTime(scheduledMs),
    actualTime: isoTime(actualMs),
    platform,
    delayMinutes: scheduledMs === undefined ? undefined : delayMinutes(scheduledMs, actualMs),
  };
}

function readTime(element: string, text: string, { defaultTimeZone }: Receipt): number {
  const time = resolveDateTime(text, defaultTimeZone);
  if (time.kind === 'instant' && isPlausibleTime(time.atMs)) return time.atMs;

  const remedy = 'Add Z or an offset such as +01:00';
  switch (time.kind) {
    case 'no-zone':
      throw invalidTime(
        element,
        text,
        `has no time zone, and this gateway has no rail.defaultTimeZone. ${remedy}`,
      );
    case 'repeated':
      throw invalidTime(
        element,
        text,
        `is ambiguous, as the time zone ${defaultTimeZone} repeats that hour. ${remedy}`,
      );
    case 'skipped':
      throw invalidTime(
        element,
        text,
        `does not exist, as the time zone ${defaultTimeZone} skips that hour. ${remedy}`,
      );
    default:
      throw invalidTime(element, text, 'is no date between the years 1900 and 2999');
  }
}

function invalidTime(element: string, text: string, why: string): SoapFault {
  return clientFault('INVALID_TIME', `Element '${element}': '${excerpt(text)}' ${why}.`);
}

/** A name-based UUID of version 8 (RFC 9562). Changing what goes in would give retries new ids across an upgrade. */
function uuidOf(content: unknown[]): string {
  const hex = hash('sha256', JSON.stringify(content));
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-a${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}
