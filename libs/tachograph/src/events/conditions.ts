import { CONDITION, type SpecificCondition } from '../format/records';
import { firstAfter, secondsOf } from '../time';
import type { ActivitySpan, Period } from './spans';

export interface ConditionPeriod extends Period {
  eventType: 'FERRY_TRAIN' | 'OUT_OF_SCOPE';
}

/**
 * Pairs the marks of specific conditions. A first-generation crossing has no end mark, and a unit ends any
 * condition by itself when a card goes in or out, and a crossing also on driving or on "out of scope".
 */
export function conditionPeriods(marks: SpecificCondition[], spans: ActivitySpan[]): ConditionPeriod[] {
  const timesOf = (type: number): number[] => {
    const times = marks.flatMap((mark) => (mark.type === type && mark.time ? [secondsOf(mark.time)] : []));
    return [...new Set(times)].sort((a, b) => a - b);
  };
  const drives = spans.filter(({ change }) => change.activity === 'DRIVE').map(({ from }) => from);
  const cardChanges = spans
    .filter(({ change }, i) => i > 0 && change.cardInserted !== spans[i - 1].change.cardInserted)
    .map(({ from }) => from);
  const outOfScopeBegins = timesOf(CONDITION.outOfScopeBegins);

  const crossings = pair(timesOf(CONDITION.ferryBegins), timesOf(CONDITION.ferryEnds), [
    cardChanges,
    drives,
    outOfScopeBegins,
  ]);
  const outOfScope = pair(outOfScopeBegins, timesOf(CONDITION.outOfScopeEnds), [cardChanges]);
  return [
    ...crossings.map((period) => ({ ...period, eventType: 'FERRY_TRAIN' as const })),
    ...outOfScope.map((period) => ({ ...period, eventType: 'OUT_OF_SCOPE' as const })),
  ];
}

/** Each begin lasts until its own end mark, or else until the first thing that ends it without one. */
function pair(begins: number[], ends: number[], silentEnds: number[][]): Period[] {
  return begins.map((from) => {
    const nextBegin = next(begins, from);
    const end = next(ends, from - 1);
    const isMarked = end !== Infinity && end <= nextBegin;
    return {
      from,
      to: isMarked ? end : Math.min(nextBegin, ...silentEnds.map((times) => next(times, from))),
    };
  });
}

function next(times: number[], seconds: number): number {
  return times[firstAfter(times, seconds, (time) => time)] ?? Infinity;
}
