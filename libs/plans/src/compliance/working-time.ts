import { clip, DAY_MS, lengthMs, MINUTE_MS, overlapping, type Span } from '@trimodal/processing';
import { type Night, nightsIn } from '../calendar/night';
import { totalMs } from '../timeline/spans';
import { workBreaks } from './breaks';
import type { Finding } from './finding';
import { LIMITS, WORK_BREAKS } from './limits';
import { type DriverRecord, firstToLast, isWorking, timeSpent } from './record';
import type { Shift } from './shifts';
import { WEEK_MS, weekOf, weekSpan, weeksTouching } from '../calendar/weeks';
import { days, duration } from '../calendar/words';

/** Art. 5(1). A shift that has not ended may still get its breaks. */
export function shortWorkBreaks(record: DriverRecord, shifts: readonly Shift[]): Finding[] {
  return shifts.flatMap((shift): Finding[] => {
    const workedMs = timeSpent(record, isWorking, shift);
    const due = WORK_BREAKS.due.find(({ overMs }) => workedMs > overMs);
    if (!due || !shift.endedBy) return [];
    const measuredMs = totalMs(workBreaks(record, shift));
    if (measuredMs >= due.limit.ms) return [];
    return [
      {
        startMs: shift.startMs,
        endMs: shift.endMs,
        limit: due.limit,
        measuredMs,
        explain: (clock) =>
          `Drove or worked for ${duration(workedMs)} ${clock.during(shift)} with ` +
          `${measuredMs > 0 ? `${duration(measuredMs)} of breaks` : 'no break'}. More than ${duration(due.overMs)} of work needs ` +
          `${duration(due.limit.ms)}, and only breaks of at least ${duration(WORK_BREAKS.pieceMs)} count.`,
      },
    ];
  });
}

export function weeklyWork(record: DriverRecord): Finding[] {
  const limit = LIMITS.weeklyWork;
  return weeksTouching(record).flatMap((week): Finding[] => {
    const span = weekSpan(week);
    const measuredMs = timeSpent(record, isWorking, span);
    if (measuredMs <= limit.ms) return [];
    const explain = (): string =>
      `Drove or worked for ${duration(measuredMs)} in the week of ${days(span)}. The limit is ${duration(limit.ms)}.`;
    return [{ ...span, limit, measuredMs, explain }];
  });
}

/** The reference period of Art. 4(a) that holds a week: the weeks that end in so many months, counted from January. */
export function referencePeriodOf(week: number, months: number): Span {
  const sunday = new Date(weekSpan(week).endMs - 1);
  const firstMonth = sunday.getUTCMonth() - (sunday.getUTCMonth() % months);
  const weekAt = (month: number): number => weekOf(Date.UTC(sunday.getUTCFullYear(), month));
  return weekSpan(weekAt(firstMonth), weekAt(firstMonth + months) - 1);
}

/** Judged in the last week of a reference period. Weeks without data count as weeks without work. */
export function averageWork(record: DriverRecord, months: number): Finding[] {
  const limit = LIMITS.averageWeeklyWork;
  return weeksTouching(record).flatMap((week): Finding[] => {
    const span = weekSpan(week);
    const examined = referencePeriodOf(week, months);
    if (examined.endMs !== span.endMs) return [];
    const weeks = lengthMs(examined) / WEEK_MS;
    const workedMs = timeSpent(record, isWorking, examined);
    const measuredMs = Math.floor(workedMs / weeks / MINUTE_MS) * MINUTE_MS;
    if (measuredMs <= limit.ms) return [];
    const explain = (): string =>
      `Drove or worked for ${duration(workedMs)} in the ${weeks} weeks of ${days(examined)}, ` +
      `which is ${duration(measuredMs)} a week. The limit for the average is ${duration(limit.ms)}.`;
    return [{ ...span, examined, limit, measuredMs, explain }];
  });
}

/** Art. 7(1). The 24 hours begin with the shift, and a daily rest ends them. */
export function nightWork(record: DriverRecord, shifts: readonly Shift[], night: Night): Finding[] {
  const limit = LIMITS.workWithNightWork;
  return shifts.flatMap(daysOf).flatMap((day): Finding[] => {
    const measuredMs = timeSpent(record, isWorking, day);
    if (measuredMs <= limit.ms) return [];
    const work = overlapping(record.stretches, day).filter(isWorking);
    const atNight = work
      .map((stretch) => clip(stretch, day))
      .find((stretch) => nightsIn(stretch, night).length > 0);
    if (!atNight) return [];
    const span = clip(firstToLast(record, isWorking, day), day);
    return [
      {
        ...span,
        limit,
        measuredMs,
        explain: (clock) =>
          `Drove or worked for ${duration(measuredMs)} ${clock.during(span)}, partly in night time ` +
          `(first in the activity ${clock.during(atNight)}). With night work the limit is ${duration(limit.ms)} in 24 h.`,
      },
    ];
  });
}

function daysOf(shift: Span): Span[] {
  return Array.from({ length: Math.ceil(lengthMs(shift) / DAY_MS) }, (_, i) =>
    clip({ startMs: shift.startMs + i * DAY_MS, endMs: shift.startMs + (i + 1) * DAY_MS }, shift),
  );
}
