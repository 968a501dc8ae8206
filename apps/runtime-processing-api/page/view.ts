import { dayOf, spanOfDays } from '@trimodal/plans/calendar';
import { DAY_MS, type Span } from '@trimodal/processing/time';

/** What the address says. Links name the tenant and the zone, so a colleague who follows one sees the same. */
export type View = {
  tenant: string;
  zone: string;
  /** `2026-05` */
  month?: string;
  driver?: string;
  vehicle?: string;
  /** `letters` shows those of the driver, or else of the drivers in the table. */
  show?: string;
  /** The table: `vehicles`, or else the drivers. */
  list?: string;
  search?: string;
  only?: string;
  /** A column's key, after a minus for the reverse order. */
  sort?: string;
};

export type MonthView = View & { month: string };

/** The first days of a month are spent on checking the one before. */
const SETTLING_MS = 7 * DAY_MS;

/** The month in the address, or else the latest that has something to show. */
export function withMonth(view: View, lastActivities: (string | null)[]): MonthView {
  if (/^(19|20)\d\d-(0[1-9]|1[0-2])$/.test(view.month ?? '')) return view as MonthView;
  const nowMs = Date.now();
  // A unit with a wrong clock can date a record years ahead.
  const past = lastActivities.map((at) => Date.parse(at ?? '')).filter((ms) => ms <= nowMs);
  const latestMs = past.length > 0 ? past.reduce((a, b) => Math.max(a, b)) : nowMs;
  return { ...view, month: dayOf(latestMs - SETTLING_MS, view.zone).slice(0, 7) };
}

export function addMonths(month: string, count: number): string {
  const date = new Date(month);
  date.setUTCMonth(date.getUTCMonth() + count);
  return date.toISOString().slice(0, 7);
}

export function periodOf({ month, zone }: MonthView): Span {
  const lastDay = dayOf(Date.parse(addMonths(month, 1)) - 1, 'UTC');
  return spanOfDays(`${month}-01`, lastDay, zone);
}

const MONTH_NAME = new Intl.DateTimeFormat('en-GB', { month: 'long', year: 'numeric', timeZone: 'UTC' });

/** `May 2026` */
export function monthName(month: string): string {
  return MONTH_NAME.format(new Date(month));
}

export function fleetOf(view: View): View {
  return { ...view, driver: undefined, vehicle: undefined, show: undefined };
}
