import { HOUR_MS, MINUTE_MS } from '@trimodal/processing';
import type { ComplianceRule, Severity } from './result';

export interface Limit {
  rule: ComplianceRule;
  article: string;
  bound: 'at most' | 'at least';
  ms: number;
  /**
   * Where each grade begins, from the mildest: at the figure for a maximum, below it for a minimum.
   * MI is from Directive 2006/22/EC Annex III, the others from Regulation 2016/403 Annex I as amended by 2022/694.
   */
  grades: Partial<Record<Severity, number>>;
}

const h = (hours: number, minutes = 0): number => hours * HOUR_MS + minutes * MINUTE_MS;
const regulation = (article: string): string => `Regulation (EC) 561/2006, Art. ${article}`;
const directive = (article: string): string => `Directive 2002/15/EC, Art. ${article}`;

function atMost(rule: ComplianceRule, article: string, ms: number, grades: Limit['grades'] = {}): Limit {
  return { rule, article, bound: 'at most', ms, grades };
}

function atLeast(rule: ComplianceRule, article: string, ms: number, grades: Limit['grades']): Limit {
  return { rule, article, bound: 'at least', ms, grades };
}

// prettier-ignore
export const LIMITS = {
  drivingWithoutBreak:   atMost('break',             regulation('7'),     h(4, 30), { MI: h(4, 30), SI: h(5), VSI: h(6) }),
  dailyDriving:          atMost('daily-driving',     regulation('6(1)'),  h(9),     { MI: h(9), SI: h(10), VSI: h(11), MSI: h(13, 30) }),
  extendedDailyDriving:  atMost('daily-driving',     regulation('6(1)'),  h(10),    { MI: h(10), SI: h(11), VSI: h(12), MSI: h(15) }),
  weeklyDriving:         atMost('weekly-driving',    regulation('6(2)'),  h(56),    { MI: h(56), SI: h(60), VSI: h(65), MSI: h(70) }),
  fortnightDriving:      atMost('fortnight-driving', regulation('6(3)'),  h(90),    { MI: h(90), SI: h(100), VSI: h(105), MSI: h(112, 30) }),

  regularDailyRest:      atLeast('daily-rest',       regulation('8(2) and (4)'),  h(11), { MI: h(11), SI: h(10), VSI: h(8, 30) }),
  reducedDailyRest:      atLeast('daily-rest',       regulation('8(2)'),          h(9),  { MI: h(9), SI: h(8), VSI: h(7) }),
  secondPartOfSplitRest: atLeast('daily-rest',       regulation('4(g) and 8(2)'), h(9),  { MI: h(9), SI: h(8), VSI: h(7) }),
  multiManningRest:      atLeast('daily-rest',       regulation('8(5)'),          h(9),  { MI: h(9), SI: h(8), VSI: h(7) }),

  regularWeeklyRest:     atLeast('weekly-rest',      regulation('8(6)'),  h(45),    { MI: h(45), SI: h(42), VSI: h(36) }),
  reducedWeeklyRest:     atLeast('weekly-rest',      regulation('8(6)'),  h(24),    { MI: h(24), SI: h(22), VSI: h(20) }),
  betweenWeeklyRests:    atMost('weekly-rest-late',  regulation('8(6)'),  h(144),   { MI: h(144), SI: h(147), VSI: h(156) }),
  unpaidReduction:       atMost('compensation',      regulation('8(6b)'), 0),
  unpaidAfterTwoReduced: atMost('compensation',      regulation('8(6b)'), 0,        { VSI: 0 }),

  workWithoutBreak:      atMost('wtd-consecutive',   directive('5(1)'),   h(6)),
  // The annex says "20 minutes or less", which in whole minutes is below 21.
  breaksOverSixHours:    atLeast('wtd-break',        directive('5(1)'),   h(0, 30), { SI: h(0, 21), VSI: h(0, 11) }),
  breaksOverNineHours:   atLeast('wtd-break',        directive('5(1)'),   h(0, 45), { SI: h(0, 31), VSI: h(0, 21) }),
  weeklyWork:            atMost('wtd-weekly',        directive('4(a)'),   h(60),    { SI: h(65), VSI: h(70) }),
  averageWeeklyWork:     atMost('wtd-average',       directive('4(a)'),   h(48),    { SI: h(56), VSI: h(60) }),
  workWithNightWork:     atMost('wtd-night',         directive('7(1)'),   h(10),    { SI: h(11), VSI: h(13) }),
};

/** Regulation 561/2006, Art. 7. */
export const BREAK = { wholeMs: h(0, 45), firstPartMs: h(0, 15), secondPartMs: h(0, 30) };

/** Art. 6(1). */
export const EXTENSIONS_PER_WEEK = 2;

export const DAILY_REST = {
  /** Art. 8(2). */
  windowMs: h(24),
  /** Art. 4(g). */
  firstPartMs: h(3),
  /** Art. 8(4). */
  reductions: 3,
  /** Commission Implementing Decision C(2011) 3759: a failed rest of this length still ends the daily driving time. */
  endsDrivingDayMs: h(7),
};

/** Art. 8(5) and 4(o). */
export const MULTI_MANNING = { windowMs: h(30), aloneAtFirstMs: h(1) };

/** Art. 8(6), third subparagraph: what four weeks must hold if two reduced weekly rests follow each other. */
export const REGULAR_RESTS_IN_FOUR_WEEKS = 2;

/** Art. 8(6b) and (7). */
export const COMPENSATION = { weeksToRepay: 3, attachedToMs: h(9) };

/** Art. 9(1). */
export const FERRY = { interruptions: 2, interruptionsMs: h(1), crossingForRegularWeeklyRestMs: h(8) };

/** Art. 12: how far driving may be exceeded to reach home or base for a weekly rest. */
export const HOMEWARD = { anyWeeklyRestMs: h(1), regularWeeklyRestMs: h(2) };

/** Directive 2002/15/EC, Art. 5: the shortest break, and the breaks due for more than so much work, the longer day first. */
export const WORK_BREAKS = {
  pieceMs: h(0, 15),
  due: [
    { overMs: h(9), limit: LIMITS.breaksOverNineHours },
    { overMs: h(6), limit: LIMITS.breaksOverSixHours },
  ],
};

const SEVERITIES: readonly Severity[] = ['MI', 'SI', 'VSI', 'MSI'];

export function severityOf({ bound, grades }: Limit, measuredMs: number): Severity | null {
  const reaches = (figure?: number): boolean =>
    figure !== undefined && (bound === 'at most' ? measuredMs >= figure : measuredMs < figure);
  return SEVERITIES.findLast((severity) => reaches(grades[severity])) ?? null;
}
