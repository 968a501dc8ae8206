import { groupBy, MINUTE_MS, overlaps, prepareExecution } from '@trimodal/processing';
import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { driverCompliancePlan } from './plan';
import { eventsOf, judge, MONDAY_MS, type Step } from './test-schedules';

const RUNS = { ...SEEDED, numRuns: 60 };
const minutesOf = (steps: Step[]) => steps.reduce((sum, [, minutes]) => sum + minutes, 0);
const between = (min, max) => fc.integer({ min, max });
const anyStart = between(0, 365 * 1440).map((minutes) => MONDAY_MS + minutes * MINUTE_MS);

/** 24 lawful hours, at the very limit of one of the kinds of daily rest. */
function lawfulDay(weekday: number) {
  const extended = weekday === 1 || weekday === 2;
  const kinds = ['regular', 'split', 'ferry', 'crew', ...(weekday < 3 ? ['reduced'] : [])];
  return fc
    .tuple(
      fc.constantFrom(...kinds),
      between(1, extended ? 270 : 200),
      between(1, extended ? 270 : 200),
      fc.boolean(),
    )
    .map(([kind, first, second, splitsBreak]) => {
      const pause: Step[] = splitsBreak
        ? [
            ['BREAK_REST', 15],
            ['AVAILABILITY', 5],
            ['BREAK_REST', 30],
          ]
        : [kind === 'crew' ? ['AVAILABILITY', 45] : ['BREAK_REST', 45]];
      const duty: Step[] = [['WORK', 20], ['DRIVE', first], ...pause, ['DRIVE', second], ['WORK', 20]];
      const night: Step[] = {
        regular: [['UNKNOWN', 660]],
        split: [
          ['BREAK_REST', 180],
          ['AVAILABILITY', 10],
          ['BREAK_REST', 540],
        ],
        ferry: [
          ['BREAK_REST', 100],
          ['DRIVE', 10],
          ['BREAK_REST', 460, 'ferry'],
          ['AVAILABILITY', 50],
          ['BREAK_REST', 100],
        ],
        crew: [['BREAK_REST', 540]],
        reduced: [['BREAK_REST', 540]],
      }[kind] as Step[];
      const day: Step[] = [...duty, ['AVAILABILITY', 1440 - minutesOf([...duty, ...night])], ...night];
      return kind === 'crew' ? day.map(([activity, minutes]): Step => [activity, minutes, 'crew']) : day;
    });
}

/** Five days and a weekend, which a short sixth day may reduce by as much as the next weekend can repay. */
function lawfulWeek(mayReduce: boolean) {
  return fc
    .tuple(fc.tuple(...[0, 1, 2, 3, 4].map(lawfulDay)), between(0, mayReduce ? 780 : 0))
    .map(([days, sixth]): Step[] => [...days.flat(), ['AVAILABILITY', sixth], ['BREAK_REST', 2880 - sixth]]);
}

const lawfulSchedule = fc
  .array(fc.tuple(lawfulWeek(true), lawfulWeek(false)), { minLength: 1, maxLength: 4 })
  .map((fortnights) => fortnights.flat(2));

/** Shifts and rests of any length, most of them near a limit. */
const carelessShift = fc
  .tuple(
    fc.array(fc.tuple(between(30, 300), between(0, 90), between(0, 60)), { minLength: 1, maxLength: 3 }),
    fc.oneof(
      { weight: 10, arbitrary: between(7 * 60, 15 * 60) },
      { weight: 2, arbitrary: between(22 * 60, 46 * 60) },
      { weight: 1, arbitrary: between(45 * 60, 70 * 60) },
    ),
  )
  .map(([legs, rest]): Step[] => [
    ...legs.flatMap(([drive, work, pause]): Step[] => [
      ['DRIVE', drive],
      ['WORK', work],
      ['BREAK_REST', pause],
    ]),
    ['BREAK_REST', rest],
  ]);
const carelessSchedule = (shifts) =>
  fc.array(carelessShift, { minLength: shifts, maxLength: shifts }).map((all) => all.flat());

const intoRest = (steps: Step[], turned: (i: number) => boolean) =>
  steps.map(([activity, ...others], i): Step => [turned(i) ? 'BREAK_REST' : activity, ...others]);

it('finds nothing in a lawful schedule, wherever the data begins and ends', async () => {
  await fc.assert(
    fc.property(lawfulSchedule, anyStart, fc.nat(60), fc.nat(60), (steps, startMs, head, tail) => {
      expect(judge(eventsOf(steps, startMs)).infringements).toEqual([]);
      // Data that begins during a rest in two parts, or after a break, cannot show them.
      const from = steps.findIndex(
        ([activity, minutes], i) => i >= head && activity !== 'AVAILABILITY' && minutes >= 540,
      );
      expect(
        judge(eventsOf(steps.slice(from, Math.max(from + 2, steps.length - tail)), startMs)).infringements,
      ).toEqual([]);
    }),
    RUNS,
  );
});

// The two rules about breaks are left out, because there the law itself can punish a longer rest: a break
// that becomes complete restarts the count early, and one that joins the daily rest is a break no more.
it('never finds a further rule broken when work is turned into rest', async () => {
  const brokenRules = (steps, startMs) =>
    judge(eventsOf(steps, startMs))
      .infringements.map(({ rule }) => rule)
      .filter((rule) => rule !== 'break' && rule !== 'wtd-break');

  await fc.assert(
    fc.property(
      fc.oneof(lawfulSchedule, carelessSchedule(20)),
      anyStart,
      fc.array(fc.nat(), { minLength: 1 }),
      (steps, startMs, picks) => {
        const turned = new Set(picks.map((pick) => pick % steps.length));
        const before = brokenRules(steps, startMs);
        const after = brokenRules(
          intoRest(steps, (i) => turned.has(i)),
          startMs,
        );

        expect(after.filter((rule) => !before.includes(rule))).toEqual([]);
      },
    ),
    RUNS,
  );
});

it('finds nothing at all in a lawful schedule whose driving is turned into rest', async () => {
  await fc.assert(
    fc.property(lawfulSchedule, anyStart, between(2, 9), (steps, startMs, every) => {
      const rested = intoRest(steps, (i) => i % every === 0 && steps[i][0] === 'DRIVE');

      expect(judge(eventsOf(rested, startMs)).infringements).toEqual([]);
    }),
    RUNS,
  );
});

function loadWindow(period) {
  const { beforeMs, afterMs, earliestMs } = driverCompliancePlan.input;
  const earliest = earliestMs!(prepareExecution(driverCompliancePlan, { period }));
  return { startMs: Math.min(period.startMs - beforeMs, earliest), endMs: period.endMs + afterMs };
}

it('gives the same verdicts and rests wherever the period is cut, from what is loaded for it', async () => {
  const spanOf = ({ from, to }) => ({ startMs: Date.parse(from), endMs: Date.parse(to) });

  await fc.assert(
    fc.property(
      carelessSchedule(130),
      anyStart,
      between(0, 110 * 1440),
      between(1, 31 * 1440),
      (steps, startMs, offset, length) => {
        const events = eventsOf(steps, startMs);
        const period = {
          startMs: startMs + offset * MINUTE_MS,
          endMs: startMs + (offset + length) * MINUTE_MS,
        };
        const window = loadWindow(period);
        const loaded = [...groupBy(events, (event) => event.sourceRowId).values()]
          .filter(([start, end]) =>
            overlaps({ startMs: start.occurredAtMs, endMs: end.occurredAtMs }, window),
          )
          .flat();
        fc.pre(loaded.length > 0);

        const whole = judge(events);
        const cut = judge(loaded, {}, period);
        expect(cut.infringements).toEqual(
          whole.infringements.filter((found) => overlaps(spanOf(found), period)),
        );
        expect(cut.rests).toEqual(whole.rests.filter((found) => overlaps(spanOf(found), period)));
      },
    ),
    RUNS,
  );
});
