import { lengthMs, overlapping, type Span } from '@trimodal/processing';
import { greatest, sumOf } from '../lists';
import type { Rest } from './daily-rest';
import type { Finding } from './finding';
import { COMPENSATION, type Limit, LIMITS, REGULAR_RESTS_IN_FOUR_WEEKS } from './limits';
import { type DriverRecord, firstDutyMs, lastDutyMs } from './record';
import { isRegularWeekly, isWeekly, type RestPeriod } from './rest-periods';
import {
  afterRest,
  counting,
  type Debt,
  type Reading,
  tallyOf,
  totalOwedMs,
  worthKeeping,
} from './weekly-readings';
import { WEEK_MS, weekOf, weekSpan } from '../calendar/weeks';
import { days, duration } from '../calendar/words';

export interface WeeklyRests {
  findings: Finding[];
  /** What is owed, and not yet overdue, at the end of the record. */
  debts: readonly Debt[];
}

/** What a reading lacks at the end of a week: a rest that meets the limit within the last so many weeks. */
interface Lack {
  limit: Limit;
  weeks: number;
}

/** The four-week condition looks this far behind the week that is judged. */
const WEEKS_BEHIND = 3;

/**
 * Art. 8(6) to (7). All readings are followed side by side, and the end of a week weeds out those that break a rule.
 * So there is a finding only when no reading avoids one, and it never depends on later weeks.
 */
export function judgeWeeklyRests(
  record: DriverRecord,
  rests: readonly Rest[],
  international: boolean,
): WeeklyRests {
  const periods = rests
    .flatMap((rest) => (rest.firstPart ? [rest.firstPart, rest] : [rest]))
    .filter((period) => period.restMs >= COMPENSATION.attachedToMs);
  const findings: Finding[] = [];
  let openWeek = weekOf(firstDutyMs(record));
  let readings = [openingReading(firstDutyMs(record))];

  const closeWeeksUpTo = (ms: number): void => {
    for (; openWeek < weekOf(ms); openWeek++) {
      const week = openWeek;
      const lawful = readings.filter((r) => !lackOf(r, week, international) && overdue(r, week).length === 0);
      if (lawful.length > 0) {
        readings = lawful;
      } else {
        const verdicts = readings.map((r) => findingsOf(r, week, international, record, periods));
        const least = Math.min(...verdicts.map(weightOf));
        findings.push(...verdicts[verdicts.map(weightOf).indexOf(least)]);
        readings = readings.filter((_, i) => weightOf(verdicts[i]) === least);
      }
      readings = worthKeeping(readings.map((r) => intoNextWeek(r, week, international)));
    }
  };

  for (const period of periods) {
    closeWeeksUpTo(period.startMs);
    if (isWeekly(period) || readings.some((reading) => reading.debts.length > 0)) {
      readings = afterRest(readings, period, isRegularWeekly(record, period));
    }
  }
  // A rest that the record ends in may still grow into what its week lacks, unless it has lasted a week already.
  const restingSinceMs = Math.min(
    lastDutyMs(record),
    periods.find((p) => p.endMs === record.endMs)?.startMs ?? Infinity,
  );
  closeWeeksUpTo(record.endMs - restingSinceMs < WEEK_MS ? restingSinceMs : record.endMs);

  const finished = periods.filter((period) => isWeekly(period) && period.endMs < record.endMs);
  return { findings, debts: likeliest(readings, openWeek, finished).debts };
}

/** The time before the record is taken to be rest, so that no verdict rests on weeks that are not in it. */
function openingReading(startMs: number): Reading {
  const week = weekOf(startMs);
  const rests = Math.min(2, Math.ceil((startMs - weekSpan(week).startMs) / LIMITS.regularWeeklyRest.ms));
  const before = Array.from({ length: WEEKS_BEHIND }, () => ({ all: 2, regular: 2 }));
  return { firstWeek: week - WEEKS_BEHIND, tallies: [...before, { all: rests, regular: rests }], debts: [] };
}

function lackOf(reading: Reading, week: number, international: boolean): Lack | undefined {
  const regular = (w: number): number => tallyOf(reading, w).regular;
  const hasTwo = tallyOf(reading, week - 1).all + tallyOf(reading, week).all >= 2;
  const noRegularUpTo = (w: number): boolean => regular(w - 1) + regular(w) === 0;

  if (noRegularUpTo(week) && !(international && hasTwo)) return { limit: LIMITS.regularWeeklyRest, weeks: 2 };
  if (!hasTwo) return { limit: LIMITS.reducedWeeklyRest, weeks: 2 };
  const tookTwoReduced = noRegularUpTo(week) || noRegularUpTo(week - 1) || noRegularUpTo(week - 2);
  const inFourWeeks = regular(week) + regular(week - 1) + regular(week - 2) + regular(week - 3);
  if (tookTwoReduced && inFourWeeks < REGULAR_RESTS_IN_FOUR_WEEKS)
    return { limit: LIMITS.regularWeeklyRest, weeks: 4 };
  return undefined;
}

function overdue(reading: Reading, week: number): Debt[] {
  return reading.debts.filter((debt) => debt.dueMs <= weekSpan(week).endMs);
}

/** A missing rest is reported once and then counted as taken, or the next weeks would report it again. */
function intoNextWeek(reading: Reading, week: number, international: boolean): Reading {
  const lack = lackOf(reading, week, international);
  const settled =
    lack && tallyOf(reading, week).regular === 0 ? counting(reading, [{ week, regular: true }]) : reading;
  const tookTwoReduced = tallyOf(settled, week - 1).regular + tallyOf(settled, week).regular === 0;
  const debts = settled.debts
    .filter((debt) => debt.dueMs > weekSpan(week).endMs)
    .map((debt) =>
      tookTwoReduced && (debt.week === week || debt.week === week - 1)
        ? { ...debt, beforeNextWeeklyRest: true }
        : debt,
    );
  // Of the weeks before this one, only the regular rests still matter.
  const tallies = settled.tallies
    .map((tally, i) =>
      settled.firstWeek + i < week ? { all: tally.regular, regular: tally.regular } : tally,
    )
    .slice(1);
  return { firstWeek: settled.firstWeek + 1, tallies, debts };
}

function findingsOf(
  reading: Reading,
  week: number,
  international: boolean,
  record: DriverRecord,
  periods: readonly RestPeriod[],
): Finding[] {
  const lack = lackOf(reading, week, international);
  const unpaid = overdue(reading, week).map((debt) => unpaidDebt(debt, week));
  return lack ? [missingRest(lack, week, record, periods), ...unpaid] : unpaid;
}

/** A rest that was taken counts as a rest before it counts as a repayment. After that, fewer findings weigh less. */
function weightOf(findings: readonly Finding[]): number {
  return sumOf(findings, ({ limit }) => (limit.rule === 'weekly-rest' ? 100 : 1));
}

function missingRest(
  { limit, weeks }: Lack,
  week: number,
  record: DriverRecord,
  periods: readonly RestPeriod[],
): Finding {
  const examined = weekSpan(week - weeks + 1, week);
  const tooShort = [
    ...overlapping(periods, examined),
    ...overlapping(record.pauses, examined).map((pause) => ({ ...pause, restMs: lengthMs(pause) })),
  ].filter(({ restMs }) => restMs < limit.ms);
  const closest = greatest(tooShort, ({ restMs }) => restMs);
  const lacking =
    weeks === 4
      ? `Two reduced weekly rests followed each other, so the four weeks of ${days(examined)} needed two of ${duration(limit.ms)}, and had fewer`
      : limit === LIMITS.regularWeeklyRest
        ? `The two weeks of ${days(examined)} had no weekly rest of ${duration(limit.ms)} of their own`
        : `The two weeks of ${days(examined)} needed a second weekly rest, of at least ${duration(limit.ms)}`;
  return {
    ...weekSpan(week),
    examined,
    limit,
    measuredMs: closest?.restMs ?? 0,
    explain: (clock) =>
      `${lacking} (a rest counts for only one week, and not also as a repayment).` +
      (closest
        ? ` The rest that came closest was ${duration(closest.restMs)}, ${clock.during(closest)}.`
        : ''),
  };
}

function unpaidDebt({ rest, owedMs, dueMs, beforeNextWeeklyRest }: Debt, week: number): Finding {
  const countedMs = LIMITS.regularWeeklyRest.ms - owedMs;
  const shared =
    countedMs < rest.restMs
      ? `, as only ${duration(countedMs)} of its ${duration(rest.restMs)} were left for it`
      : '';
  return {
    ...weekSpan(week),
    examined: { startMs: rest.startMs, endMs: dueMs },
    limit: beforeNextWeeklyRest ? LIMITS.unpaidAfterTwoReduced : LIMITS.unpaidReduction,
    measuredMs: owedMs,
    explain: (clock) =>
      `The weekly rest ${clock.during(rest)} was reduced by ${duration(owedMs)}${shared}. That time was to be added, ` +
      `in one piece, to a rest of at least ${duration(COMPENSATION.attachedToMs)} by ${clock.at(dueMs)}` +
      `${beforeNextWeeklyRest ? ', as two reduced weekly rests in a row are repaid before the next one' : ''}. ` +
      'No rest had that much to spare.',
  };
}

/**
 * A reading can avoid a debt by leaving a reduced rest uncounted, in the hope of more weekly rests to come.
 * What is owed is told without that hope, so that the driver can plan for it.
 */
function likeliest(readings: readonly Reading[], week: number, weeklyRests: readonly Span[]): Reading {
  const restedThisWeek = weeklyRests.some((rest) => weekOf(rest.startMs) === week);
  const hopes = (reading: Reading): number => {
    const [lastWeek, thisWeek] = [tallyOf(reading, week - 1).all, tallyOf(reading, week).all];
    return Number(lastWeek === 0 && thisWeek < 2) + Number(restedThisWeek && thisWeek === 0);
  };

  return readings.toSorted((a, b) => hopes(a) - hopes(b) || totalOwedMs(a.debts) - totalOwedMs(b.debts))[0];
}
