// The nights and the time away from home, by day and country.
import { groupBy, HOUR_MS, overlapping, SECOND_MS, type Span } from '@trimodal/processing';
import type { LocalDay } from '../calendar/local-days';
import { greatest, sumOf } from '../lists';
import { timeInside, totalMs, within } from '../timeline/spans';
import type { NightAway, TimeInCountry } from './result';
import type { RestAway, Tours } from './tours';

/** One for each midnight in the rest. A rest with none is a night too: that of the evening before, if it begins by noon. */
export function nightsOf(rest: RestAway, calendar: readonly LocalDay[]): NightAway[] {
  const evenings = overlapping(calendar, rest).filter((day) => day.endMs < rest.endMs);
  const earlierMs = rest.startMs - 12 * HOUR_MS;
  const days =
    evenings.length > 0 ? evenings : overlapping(calendar, { startMs: earlierMs, endMs: earlierMs + 1 });
  const { country, basis, at } = rest;
  return days.map(({ date }) => ({ date, country, basis, latitude: at.latitude, longitude: at.longitude }));
}

/** Where most of the day's time away was spent. */
export function mainCountry(day: Span, tours: Tours): string | undefined {
  return greatest([...awayByCountry(day, tours)], ([, spans]) => totalMs(spans))?.[0];
}

export function countriesOf(
  span: Span,
  tours: Tours,
  paid: readonly Span[],
  nights: readonly NightAway[],
  allowanceIn: string | undefined,
): TimeInCountry[] {
  const away = awayByCountry(span, tours);
  const countries = new Set([
    ...away.keys(),
    ...nights.map((it) => it.country),
    ...(allowanceIn ? [allowanceIn] : []),
  ]);
  return [...countries].map((country) => ({
    country,
    awaySeconds: totalMs(away.get(country) ?? []) / SECOND_MS,
    paidSeconds: sumOf(away.get(country) ?? [], (stay) => timeInside(paid, stay)) / SECOND_MS,
    nightsAway: nights.filter((it) => it.country === country).length,
    allowanceDays: Number(country === allowanceIn),
  }));
}

function awayByCountry({ startMs, endMs }: Span, { stays, tours }: Tours): Map<string, Span[]> {
  const away = within([{ startMs, endMs }], tours);
  return groupBy(within(overlapping(stays, { startMs, endMs }), away), (stay) => stay.country);
}
