import type { Finding } from './finding';
import { EXTENSIONS_PER_WEEK, HOMEWARD, type Limit, LIMITS } from './limits';
import { type DriverRecord, firstToLast, isDriving, timeSpent } from './record';
import { isWeekly } from './rest-periods';
import type { Shift } from './shifts';
import { weekSpan, weeksTouching } from '../calendar/weeks';
import { days, duration } from '../calendar/words';

export interface DailyDriving {
  findings: Finding[];
  /** By week, the shifts that used its extensions to 10 hours. */
  extensions: Map<number, Shift[]>;
}

export function dailyDriving(record: DriverRecord, shifts: readonly Shift[]): DailyDriving {
  const findings: Finding[] = [];
  const extensions = new Map<number, Shift[]>();

  for (const shift of shifts) {
    const measuredMs = drivingIn(record, shift);
    if (measuredMs <= LIMITS.dailyDriving.ms) continue;

    // A shift across Sunday midnight uses the old week's extension first, which would lapse.
    const week = weeksTouching(shift).find((w) => (extensions.get(w)?.length ?? 0) < EXTENSIONS_PER_WEEK);
    if (week !== undefined) extensions.set(week, [...(extensions.get(week) ?? []), shift]);
    const limit = week === undefined ? LIMITS.dailyDriving : LIMITS.extendedDailyDriving;
    if (measuredMs <= limit.ms) continue;

    const span = firstToLast(record, isDriving, shift);
    const earlier = extensions.get(weeksTouching(shift)[0]) ?? [];
    findings.push({
      ...span,
      limit,
      measuredMs,
      explain: (clock) =>
        `Drove ${duration(measuredMs)} between two daily rests, ${clock.during(span)}. ` +
        (week === undefined
          ? `The limit was ${duration(limit.ms)}, as the week's two extensions were used in the shifts that began on ` +
            `${earlier.map(({ startMs }) => clock.at(startMs)).join(' and ')}.`
          : `The limit is ${duration(limit.ms)} even on an extended day.`) +
        homewardNote(shift, measuredMs - limit.ms),
    });
  }
  return { findings, extensions };
}

/** Driving on or off a ferry during a rest counts towards the week, but not the day. */
export function drivingIn(record: DriverRecord, shift: Shift): number {
  const firstPart = shift.endedBy?.firstPart;
  return timeSpent(record, isDriving, shift) - (firstPart ? timeSpent(record, isDriving, firstPart) : 0);
}

/** The reason for a departure under Art. 12 is written by hand, so the data can only show that one would fit. */
function homewardNote({ endedBy }: Shift, excessMs: number): string {
  if (!endedBy || !isWeekly(endedBy)) return '';
  const regular = endedBy.restMs >= LIMITS.regularWeeklyRest.ms;
  return excessMs <= (regular ? HOMEWARD.regularWeeklyRestMs : HOMEWARD.anyWeeklyRestMs)
    ? ' A weekly rest followed, so Art. 12 may excuse this if the driver noted that it was to reach home or base.'
    : '';
}

export function weeklyDriving(record: DriverRecord): Finding[] {
  const weeks = weeksTouching(record);
  const drivenMs = weeks.map((week) => timeSpent(record, isDriving, weekSpan(week)));
  const findings: Finding[] = [];

  const judge = (limit: Limit, first: number, last: number, what: string): void => {
    const perWeekMs = drivenMs.slice(first, last + 1);
    const measuredMs = perWeekMs.reduce((sum, ms) => sum + ms);
    if (measuredMs <= limit.ms) return;
    const span = weekSpan(weeks[first], weeks[last]);
    const sum = first === last ? '' : ` (${perWeekMs.map(duration).join(' and ')})`;
    findings.push({
      ...span,
      limit,
      measuredMs,
      explain: () =>
        `Drove ${duration(measuredMs)} in the ${what} of ${days(span)}${sum}. The limit is ${duration(limit.ms)}.`,
    });
  };

  for (const i of weeks.keys()) {
    judge(LIMITS.weeklyDriving, i, i, 'week');
    if (i > 0) judge(LIMITS.fortnightDriving, i - 1, i, 'two weeks');
  }
  return findings;
}
