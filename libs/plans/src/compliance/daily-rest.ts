import { overlapping, type Span } from '@trimodal/processing';
import { greatest } from '../lists';
import { timeInside } from '../timeline/spans';
import type { Finding } from './finding';
import { DAILY_REST, type Limit, LIMITS, MULTI_MANNING } from './limits';
import { type DriverRecord, firstDutyMs, isDriving, lastDutyMs } from './record';
import { firstPartsFor, isInterrupted, isWeekly, type RestPeriod, restPeriodsFrom } from './rest-periods';
import type { RestKind } from './result';
import { duration } from '../calendar/words';

/** A rest that ended a shift. Its span is that of its last part. */
export interface Rest extends RestPeriod {
  /** How it served as a daily rest, even if it went on to become a weekly one. */
  kind: RestKind;
  firstPart?: RestPeriod;
}

export interface DailyRests {
  rests: Rest[];
  findings: Finding[];
  /** The window in which the record ends. */
  openWindow: RestWindow;
}

/** The 24 hours, or 30 in multi-manning, in which a daily rest is due. */
export interface RestWindow extends Span {
  multiManned: boolean;
  reductionsLeft: number;
  /** The rests that begin in it. */
  periods: RestPeriod[];
}

const REGULAR_MS = LIMITS.regularDailyRest.ms;
const SHORTEST_MS = LIMITS.reducedDailyRest.ms;

/** Follows the windows of Art. 8(2) through the record, finding the rest of each. */
export function recogniseDailyRests(record: DriverRecord): DailyRests {
  const rests: Rest[] = [];
  const findings: Finding[] = [];
  let startMs = firstDutyMs(record);
  let reductionsLeft = DAILY_REST.reductions;

  for (;;) {
    const window = windowFrom(record, startMs, reductionsLeft);
    const lawful = lawfulRest(record, window);
    const taken = lawful ? [lawful] : insufficientRests(record, window);
    rests.push(...taken);

    if (!lawful && window.endMs <= record.endMs) findings.push(shortRest(window));
    const last = taken.at(-1);
    if (last && last.restMs >= SHORTEST_MS) {
      startMs = last.endMs;
      if (isWeekly(last)) reductionsLeft = DAILY_REST.reductions;
      else if (last.kind === 'reduced') reductionsLeft = Math.max(0, reductionsLeft - 1);
    } else if (window.endMs <= record.endMs) {
      // With no daily rest to count from, the next window begins as late as it can.
      startMs = Math.max(
        window.endMs,
        ...window.periods.filter((p) => !isInterrupted(p)).map((p) => p.endMs),
      );
    } else {
      return { rests, findings, openWindow: window };
    }
  }
}

/** Multi-manning gives 30 hours, unless the 24 that any driver has already hold a regular rest. */
function windowFrom(record: DriverRecord, startMs: number, reductionsLeft: number): RestWindow {
  const lasting = (ms: number, multiManned: boolean): RestWindow => {
    const span = { startMs, endMs: startMs + ms };
    return { ...span, multiManned, reductionsLeft, periods: restPeriodsFrom(record, span) };
  };
  const alone = lasting(DAILY_REST.windowMs, false);
  if (regularRest(alone)) return alone;

  const crew = lasting(MULTI_MANNING.windowMs, true);
  const endings = crew.periods.filter((period) => !isInterrupted(period) || period.restMs >= REGULAR_MS);
  const ending =
    endings.find((period) => period.restMs >= SHORTEST_MS) ??
    endings.find((period) => period.restMs >= DAILY_REST.endsDrivingDayMs);
  return isMultiManned(record, { startMs, endMs: ending?.startMs ?? crew.endMs }) ? crew : alone;
}

/** Art. 4(o): a second driver is aboard for all the driving after the first hour. */
function isMultiManned(record: DriverRecord, shift: Span): boolean {
  const stretches = overlapping(record.stretches, shift);
  const firstDrive = stretches.find(isDriving) ?? shift;
  const aloneUntilMs = firstDrive.startMs + MULTI_MANNING.aloneAtFirstMs;
  return (
    stretches.some((stretch) => stretch.crew) &&
    stretches.every((stretch) => stretch.crew || !isDriving(stretch) || stretch.endMs <= aloneUntilMs)
  );
}

function lawfulRest(record: DriverRecord, window: RestWindow): Rest | undefined {
  const regular = window.multiManned ? undefined : regularRest(window);
  if (regular) return regular;

  const enough = window.periods.filter(
    (period) =>
      restInside(window, period) >= SHORTEST_MS && (!isInterrupted(period) || period.restMs >= REGULAR_MS),
  );
  const rest = greatest(
    enough.filter((period) => period.startMs < enough[0].endMs),
    (period) => period.endMs,
  );
  if (!rest) return undefined;
  if (window.multiManned) return { ...rest, kind: 'multi-manning' };
  // Until the window closes, a fourth reduced rest may yet become a regular one.
  return window.reductionsLeft > 0 || window.endMs > record.endMs ? { ...rest, kind: 'reduced' } : undefined;
}

/** The kindest reading of a rest that uses none of the three reductions: 11 hours, or 3 and then 9. */
function regularRest(window: RestWindow): Rest | undefined {
  let best: Rest | undefined;
  for (const period of window.periods) {
    const insideMs = restInside(window, period);
    if (insideMs < SHORTEST_MS) continue;
    // A later reading is kinder if it prolongs this rest, or spares a short one from counting as reduced tomorrow.
    if (best && (period.endMs <= best.endMs || (period.startMs >= best.endMs && period.restMs >= REGULAR_MS)))
      continue;

    const firstPart = greatest(firstPartsFor(period, window.periods), (part) => part.restMs);
    if (insideMs >= REGULAR_MS && (firstPart?.restMs ?? 0) < SHORTEST_MS)
      best = { ...period, kind: 'regular' };
    else if (firstPart) best = { ...period, kind: 'split', firstPart };
  }
  return best;
}

/** The rests that end a shift although the window holds no lawful one. */
function insufficientRests(record: DriverRecord, window: RestWindow): Rest[] {
  const mayStillRest = window.endMs > record.endMs && lastDutyMs(record) + SHORTEST_MS <= window.endMs;
  if (mayStillRest) return [];

  const rests: Rest[] = [];
  for (const period of window.periods) {
    if (period.restMs < (isInterrupted(period) ? REGULAR_MS : DAILY_REST.endsDrivingDayMs)) continue;
    const last = rests.at(-1);
    if (last && period.startMs < last.endMs) {
      if (period.restMs > last.restMs) rests[rests.length - 1] = { ...period, kind: 'insufficient' };
    } else if (!last || last.restMs < SHORTEST_MS) {
      rests.push({ ...period, kind: 'insufficient' });
    }
  }
  return rests;
}

function restInside(window: Span, period: RestPeriod): number {
  return timeInside(period.pieces, window);
}

function shortRest(window: RestWindow): Finding {
  const isSecondPart = (period: RestPeriod): boolean => firstPartsFor(period, window.periods).length > 0;
  const longest = greatest(
    window.periods.filter(
      (period) => !isInterrupted(period) || period.restMs >= REGULAR_MS || isSecondPart(period),
    ),
    (period) => restInside(window, period),
  );
  const measuredMs = longest ? restInside(window, longest) : 0;
  const [limit, reason] = restDue(window, longest !== undefined && isSecondPart(longest));
  const { startMs, endMs } = window;
  return {
    startMs,
    endMs,
    limit,
    measuredMs,
    explain(clock) {
      const hours = `In the ${duration(endMs - startMs)} ${clock.during(window)}`;
      const due = `At least ${duration(limit.ms)} were due${reason}.`;
      if (!longest) return `${hours} there was no rest. ${due}`;
      const cut = longest.endMs > endMs ? ' It went on, but only the part inside those hours counts.' : '';
      const inside = { startMs: longest.startMs, endMs: Math.min(longest.endMs, endMs) };
      return `${hours} the longest rest was ${duration(measuredMs)}, ${clock.during(inside)}.${cut} ${due}`;
    },
  };
}

export function restDue(window: RestWindow, afterFirstPart: boolean): [limit: Limit, reason: string] {
  if (window.multiManned) return [LIMITS.multiManningRest, ' in multi-manning'];
  if (afterFirstPart) return [LIMITS.secondPartOfSplitRest, ' as the second part of a split rest'];
  if (window.reductionsLeft > 0) return [LIMITS.reducedDailyRest, ''];
  return [LIMITS.regularDailyRest, ', as three reduced rests had been taken since the last weekly rest'];
}
