import { formatInstant, MINUTE_MS } from '@trimodal/processing';
import { drivingPeriods } from './breaks';
import { type DailyRests, restDue } from './daily-rest';
import { dailyDriving, drivingIn } from './driving';
import { DAILY_REST, EXTENSIONS_PER_WEEK, type Limit, LIMITS } from './limits';
import { type DriverRecord, firstDutyMs, isDriving, timeSpent } from './record';
import { isWeekly } from './rest-periods';
import type { DrivingTimeLeft } from './result';
import { shiftsOf } from './shifts';
import { weekOf, weekSpan } from '../calendar/weeks';

/** What the driver may do on starting again at the end of the record. */
export function drivingTimeLeft(record: DriverRecord, { rests, openWindow }: DailyRests): DrivingTimeLeft {
  const nowMs = record.endMs;
  const week = weekOf(nowMs);
  const left = (limit: Limit, usedMs: number): number => Math.max(0, limit.ms - usedMs) / MINUTE_MS;

  const shifts = shiftsOf(record, rests);
  const today = shifts[shifts.length - 1];
  const extended = dailyDriving(record, shifts).extensions;
  const extensionsLeft = EXTENSIONS_PER_WEEK - (extended.get(week)?.length ?? 0);
  const mayExtend = extensionsLeft > 0 || [...extended.values()].flat().includes(today);
  const period = drivingPeriods(record).at(-1);

  const minutesLeft = {
    untilBreakMinutes: left(
      LIMITS.drivingWithoutBreak,
      period?.endMs === nowMs ? timeSpent(record, isDriving, period) : 0,
    ),
    dailyMinutes: left(
      mayExtend ? LIMITS.extendedDailyDriving : LIMITS.dailyDriving,
      drivingIn(record, today),
    ),
    weeklyMinutes: left(LIMITS.weeklyDriving, timeSpent(record, isDriving, weekSpan(week))),
    fortnightMinutes: left(LIMITS.fortnightDriving, timeSpent(record, isDriving, weekSpan(week - 1, week))),
  };

  // After a window without a rest the next one begins in mid-shift, but the rest is still due from the first.
  const hasFirstPart = openWindow.periods.some(({ restMs }) => restMs >= DAILY_REST.firstPartMs);
  const dailyRestDueMs =
    openWindow.endMs - (openWindow.startMs - today.startMs) - restDue(openWindow, hasFirstPart)[0].ms;
  const weeklyRestDueMs =
    (rests.findLast(isWeekly)?.endMs ?? firstDutyMs(record)) + LIMITS.betweenWeeklyRests.ms;
  const untilRestMinutes = Math.max(0, Math.min(dailyRestDueMs, weeklyRestDueMs) - nowMs) / MINUTE_MS;

  return {
    asOf: formatInstant(nowMs),
    nowMinutes: Math.min(untilRestMinutes, ...Object.values(minutesLeft)),
    ...minutesLeft,
    extensionsLeft,
    reducedDailyRestsLeft: openWindow.reductionsLeft,
    dailyRestDueAt: formatInstant(dailyRestDueMs),
    weeklyRestDueAt: formatInstant(weeklyRestDueMs),
  };
}
