import {
  clip,
  contains,
  DAY_MS,
  groupBy,
  HOUR_MS,
  type Module,
  overlaps,
  SECOND_MS,
  type Span,
  widened,
} from '@trimodal/processing';
import { localDays, weekdayOf } from '../calendar/local-days';
import { nightOf, nightsIn } from '../calendar/night';
import { TIME_ZONE } from '../calendar/time-zone';
import { sumOf } from '../lists';
import { activityTimeline } from '../timeline/modules';
import { timeInside, without } from '../timeline/spans';
import { totalsOf } from '../timeline/totals';
import { countriesOf, mainCountry, nightsOf } from './away';
import { overtimeOf, paidTimeOf } from './paid-time';
import {
  ALLOWANCE_AFTER,
  DAILY_ALLOWANCES,
  DAILY_OVERTIME,
  DRIVER_HOURLY_RATES,
  HOLIDAYS,
  HOURLY_RATE,
  NIGHT_ALLOWANCES,
  NIGHT_WINDOW,
  PAID_ACTIVITIES,
  PAID_BREAK_MINUTES,
  SURCHARGES,
  WEEKLY_OVERTIME,
} from './parameters';
import { payOf } from './pay';
import type { NightAway, SettlementDay, SettlementTimes } from './result';
import { driverTours } from './tours';

export const settlementDays: Module<{ days: SettlementDay[]; nights: NightAway[] }> = {
  key: 'settlement-days',
  engine: 'TYPESCRIPT',
  description: 'Sums the paid time and the time away of each day, and prices them.',
  parameters: [
    TIME_ZONE,
    PAID_ACTIVITIES,
    PAID_BREAK_MINUTES,
    NIGHT_WINDOW,
    HOLIDAYS,
    DAILY_OVERTIME,
    WEEKLY_OVERTIME,
    HOURLY_RATE,
    DRIVER_HOURLY_RATES,
    ...Object.values(SURCHARGES),
    ALLOWANCE_AFTER,
    DAILY_ALLOWANCES,
    NIGHT_ALLOWANCES,
  ],
  needs: [activityTimeline, driverTours],
  run(context) {
    const { period } = context;
    const timeZone = context.parameter(TIME_ZONE);
    const { activities } = context.outputOf(activityTimeline).timelines[0];
    const tours = context.outputOf(driverTours);
    const night = nightOf(context.parameter(NIGHT_WINDOW), timeZone);
    const holidays = new Set(context.parameter(HOLIDAYS));
    const allowanceAfterMs = context.parameter(ALLOWANCE_AFTER) * HOUR_MS;

    // The period's first week begins up to seven days before it, and its last night away ends after it.
    const calendar = localDays(widened(period, 8 * DAY_MS, DAY_MS), timeZone);
    const paid = paidTimeOf(activities, tours.shifts, context);
    const overtime = overtimeOf(
      paid,
      calendar.slice(calendar.findIndex((day) => weekdayOf(day) === 1)),
      context,
    );
    const unknown = without(tours.shifts, activities);
    const nightsByDate = groupBy(
      tours.restsAway.flatMap((rest) => nightsOf(rest, calendar)),
      (it) => it.date,
    );

    const nights: NightAway[] = [];
    const days = calendar
      .filter((day) => overlaps(day, period))
      .map((day): SettlementDay => {
        const inside = clip<Span>(day, period);
        const seconds = (spans: readonly Span[]): number => timeInside(spans, inside) / SECOND_MS;
        // What is paid by the day goes to the period that holds its noon, so that no two periods both pay it.
        const isOwnDay = contains(period, day.startMs + 12 * HOUR_MS);
        const tonight = isOwnDay ? (nightsByDate.get(day.date) ?? []) : [];
        const earnsAllowance =
          timeInside(tours.tours, day) > allowanceAfterMs || timeInside(tours.restsAway, day) > 0;
        const countries = countriesOf(
          inside,
          tours,
          paid,
          tonight,
          isOwnDay && earnsAllowance ? mainCountry(day, tours) : undefined,
        );

        const { driveSeconds, workSeconds, availabilitySeconds } = totalsOf([activities], inside);
        const paidSeconds = seconds(paid);
        const times: SettlementTimes = {
          driveSeconds,
          workSeconds,
          availabilitySeconds,
          paidSeconds,
          nightSeconds: sumOf(nightsIn(inside, night), (span) => timeInside(paid, span)) / SECOND_MS,
          sundaySeconds: weekdayOf(day) === 0 && !holidays.has(day.date) ? paidSeconds : 0,
          holidaySeconds: holidays.has(day.date) ? paidSeconds : 0,
          overtimeSeconds: seconds(overtime),
          unknownSeconds: seconds(unknown),
          awaySeconds: seconds(tours.tours),
          nightsAway: tonight.length,
        };
        nights.push(...tonight);
        if (times.unknownSeconds > 0)
          context.warn(
            `${day.date} has ${Math.ceil(times.unknownSeconds / 60)} min inside a shift with no activity, which are not paid`,
          );
        return { date: day.date, ...times, ...payOf(times, countries, context), countries };
      });
    context.count('days', days.length);
    return { days, nights };
  },
};
