import type { Parameter } from '@trimodal/processing';
import { Temporal } from 'temporal-polyfill';

export const TIME_ZONE: Parameter<string> = {
  name: 'timeZone',
  type: 'string',
  default: 'UTC',
  description: 'The time zone in which days begin.',
  expected: 'a time zone such as Europe/Vienna',
  accepts: (value) => typeof value === 'string' && knownTimeZone(value) !== undefined,
};

/** The zone's name in its proper letter case, or nothing if there is no such zone. */
export function knownTimeZone(name: string): string | undefined {
  try {
    return new Temporal.ZonedDateTime(0n, name).timeZoneId;
  } catch {
    return undefined;
  }
}
