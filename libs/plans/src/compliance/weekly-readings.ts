import { overlapMs, type Span } from '@trimodal/processing';
import { sumOf } from '../lists';
import { COMPENSATION, LIMITS } from './limits';
import type { RestPeriod } from './rest-periods';
import { weekSpan, weeksTouching } from '../calendar/weeks';

/**
 * One way to account for the rests so far. A long rest can be a weekly rest of either week that it touches
 * (Art. 8(9)), a repayment, both, or just time off, and which is best shows only weeks later.
 */
export interface Reading {
  /** The weekly rests counted for each week from `firstWeek` on. */
  tallies: readonly Tally[];
  firstWeek: number;
  /** By due time. */
  debts: readonly Debt[];
}

/** No rule asks for more than two weekly rests, so neither figure goes higher. */
export interface Tally {
  all: number;
  regular: number;
}

/** The reduction of a weekly rest, to be repaid in one piece. */
export interface Debt {
  rest: RestPeriod;
  week: number;
  owedMs: number;
  dueMs: number;
  /** One of two reduced rests in a row, which are repaid before the next weekly rest. */
  beforeNextWeeklyRest: boolean;
}

/** The weekly rests that one rest is counted as. */
type Use = { week: number; regular: boolean }[];

const NO_REST: Tally = { all: 0, regular: 0 };
const REGULAR_MS = LIMITS.regularWeeklyRest.ms;
const REDUCED_MS = LIMITS.reducedWeeklyRest.ms;

export function tallyOf(reading: Reading, week: number): Tally {
  return reading.tallies[week - reading.firstWeek] ?? NO_REST;
}

export function totalOwedMs(debts: readonly Debt[]): number {
  return sumOf(debts, (debt) => debt.owedMs);
}

export function counting(reading: Reading, use: Use): Reading {
  const tallies = [...reading.tallies];
  for (const { week, regular } of use) {
    const i = week - reading.firstWeek;
    while (tallies.length <= i) tallies.push(NO_REST);
    tallies[i] = {
      all: Math.min(2, tallies[i].all + 1),
      regular: Math.min(2, tallies[i].regular + Number(regular)),
    };
  }
  return { ...reading, tallies };
}

/** All the readings worth keeping once this rest has been taken. */
export function afterRest(readings: readonly Reading[], rest: RestPeriod, isRegular: boolean): Reading[] {
  // By Art. 4(h) 45 hours are a regular rest. Were they a reduced one and a repayment, a debt could be put off for ever.
  const uses = usesOf(rest).filter(
    (use) => use.length === 0 || use.some(({ regular }) => regular) === isRegular,
  );
  const next: Reading[] = [];
  for (const reading of readings) {
    for (const repaid of repaymentsIn(rest, reading.debts)) {
      const leftMs = rest.restMs - totalOwedMs(repaid);
      const unpaid = reading.debts.filter((debt) => !repaid.includes(debt));

      for (const use of uses) {
        const spareMs = leftMs - Math.max(COMPENSATION.attachedToMs, shortestFor(use));
        if (spareMs < 0) continue;
        const debts = use.length > 0 ? unpaid.map((debt) => calledIn(debt, rest)) : [...unpaid];
        const reduced = use.find(({ regular }) => !regular);
        const owedMs = REGULAR_MS - REDUCED_MS - spareMs;
        if (reduced && owedMs > 0) {
          const dueMs = weekSpan(reduced.week + COMPENSATION.weeksToRepay).endMs;
          debts.push({ rest, week: reduced.week, owedMs, dueMs, beforeNextWeeklyRest: false });
        }
        next.push({ ...counting(reading, use), debts: debts.sort((a, b) => a.dueMs - b.dueMs) });
      }
    }
  }
  return worthKeeping(next);
}

function calledIn(debt: Debt, weeklyRest: Span): Debt {
  return debt.beforeNextWeeklyRest ? { ...debt, dueMs: Math.min(debt.dueMs, weeklyRest.startMs) } : debt;
}

function shortestFor(use: Use): number {
  return sumOf(use, ({ regular }) => (regular ? REGULAR_MS : REDUCED_MS));
}

/** A rest long enough may be several weekly rests back to back, of which one may be reduced. */
function usesOf(rest: RestPeriod): Use[] {
  const weeks = weeksTouching(rest);
  return weeks.reduce<Use[]>(
    (uses, week, i) => {
      const regular = { week, regular: true };
      const reduced = { week, regular: false };
      const inWeekMs = overlapMs(rest, weekSpan(week));
      const isWholeWeek = i > 0 && i < weeks.length - 1;
      const choices: Use[] = isWholeWeek ? [[regular, regular]] : [[], [regular], [reduced]];
      // Both of two must touch the week.
      if (!isWholeWeek && inWeekMs > REDUCED_MS) choices.push([reduced, regular]);
      if (!isWholeWeek && inWeekMs > REGULAR_MS) choices.push([regular, regular]);

      return uses
        .flatMap((use) => choices.map((choice) => [...use, ...choice]))
        .filter(
          (use) => use.filter((counted) => !counted.regular).length <= 1 && shortestFor(use) <= rest.restMs,
        );
    },
    [[]],
  );
}

/** Each set of debts that the start of this rest could repay in time. */
function repaymentsIn(rest: RestPeriod, debts: readonly Debt[]): Debt[][] {
  const sets: Debt[][] = [[]];
  for (const debt of debts) {
    const roomMs = Math.min(rest.restMs - COMPENSATION.attachedToMs, debt.dueMs - rest.startMs);
    const fitting = sets.filter((set) => totalOwedMs(set) + debt.owedMs <= roomMs);
    sets.push(...fitting.map((set) => [...set, debt]));
  }
  return sets;
}

/** Drops each reading that is in no respect better than another, which keeps their number small and the time linear. */
export function worthKeeping(readings: readonly Reading[]): Reading[] {
  let kept: Reading[] = [];
  for (const reading of readings) {
    if (kept.some((other) => isAsGood(other, reading))) continue;
    kept = kept.filter((other) => !isAsGood(reading, other));
    kept.push(reading);
  }
  return kept;
}

function isAsGood(a: Reading, b: Reading): boolean {
  if (a.debts.length > b.debts.length) return false;
  const countsAsMany = b.tallies.every(({ all, regular }, i) => {
    const tally = a.tallies[i] ?? NO_REST;
    return tally.all >= all && tally.regular >= regular;
  });
  if (!countsAsMany) return false;

  const unmatched = [...b.debts];
  return a.debts.every((debt) => {
    const i = unmatched.findIndex((other) => isNoHeavier(debt, other));
    return i >= 0 && unmatched.splice(i, 1);
  });
}

function isNoHeavier(a: Debt, b: Debt): boolean {
  return (
    a.week === b.week &&
    a.owedMs <= b.owedMs &&
    a.dueMs >= b.dueMs &&
    (b.beforeNextWeeklyRest || !a.beforeNextWeeklyRest)
  );
}
