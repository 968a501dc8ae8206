import { knownTimeZone } from '@trimodal/plans/calendar';

export function localTimeZone(): string {
  return knownTimeZone(new Intl.DateTimeFormat().resolvedOptions().timeZone) ?? 'UTC';
}
