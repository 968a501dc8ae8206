import type { ActivityType } from '@trimodal/events';
import type { ComplianceRule, Severity, Totals } from '@trimodal/plans';
import { duration } from '@trimodal/plans/calendar';
import { MINUTE_MS } from '@trimodal/processing/time';

export const ACTIVITIES: Record<ActivityType, { name: string; style: string; total: keyof Totals }> = {
  DRIVE: { name: 'Driving', style: 'drive', total: 'driveSeconds' },
  WORK: { name: 'Other work', style: 'work', total: 'workSeconds' },
  AVAILABILITY: { name: 'Availability', style: 'available', total: 'availabilitySeconds' },
  BREAK_REST: { name: 'Break or rest', style: 'rest', total: 'breakRestSeconds' },
};

export const RULE_NAMES: Record<ComplianceRule, string> = {
  break: 'Driving without a break',
  'daily-driving': 'Daily driving time',
  'weekly-driving': 'Weekly driving time',
  'fortnight-driving': 'Fortnightly driving time',
  'daily-rest': 'Short daily rest',
  'weekly-rest': 'Short weekly rest',
  'weekly-rest-late': 'Late weekly rest',
  compensation: 'Rest not compensated',
  'wtd-consecutive': 'Work without a break',
  'wtd-break': 'Short breaks from work',
  'wtd-weekly': 'Weekly working time',
  'wtd-average': 'Average working time',
  'wtd-night': 'Night work',
};

/** From the mildest. */
export const SEVERITY_NAMES: Record<Severity, string> = {
  MI: 'Minor',
  SI: 'Serious',
  VSI: 'Very serious',
  MSI: 'Most serious',
};

/** For columns of figures: `4:05`. */
export function hoursAndMinutes(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
}

/** Results give lengths in minutes. */
export function lengthInWords(minutes: number): string {
  return duration(minutes * MINUTE_MS);
}
