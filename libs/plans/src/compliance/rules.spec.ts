import { DAY_MS, HOUR_MS, runPlan, tableHeader, tableRows } from '@trimodal/processing';
import { driverCompliancePlan } from './plan';
import { eventsOf, judge, MONDAY_MS, type Step } from './test-schedules';

const drive = (hours, flag?): Step => ['DRIVE', hours * 60, flag];
const work = (hours, flag?): Step => ['WORK', hours * 60, flag];
const wait = (hours, flag?): Step => ['AVAILABILITY', hours * 60, flag];
const rest = (hours, flag?): Step => ['BREAK_REST', hours * 60, flag];
const unknown = (hours): Step => ['UNKNOWN', hours * 60];
const times = (count, steps: Step[]): Step[] => Array(count).fill(steps).flat();

/** So many hours of duty that breaks no daily rule, and whose 9-hour rests could repay nothing. */
const duty = (hours): Step[] => {
  const days = Math.ceil(hours / 24) - 1;
  return [...times(days, [wait(6), rest(3), wait(6), rest(9)]), wait(hours - days * 24)];
};
/** A week from Monday that ends with a rest of so many hours, from 33 to 47 or from 57 to 71. */
const week = (restHours): Step[] => [...duty(168 - restHours), rest(restHours)];

function verdicts(steps: Step[], rules: string, parameters = {}, startMs = MONDAY_MS) {
  return judge(eventsOf(steps, startMs), parameters)
    .infringements.filter(({ rule }) => rule.startsWith(rules))
    .map(({ rule, minutes, limit, severity }) => [rule, minutes / 60, limit / 60, severity]);
}
const restsOf = (steps: Step[]) =>
  judge(eventsOf(steps)).rests.map((r) => [r.type, r.kind, ...r.restMinutes.map((m) => m / 60)]);

describe('breaks', () => {
  it('explains itself in local time', () => {
    const steps = [drive(2), rest(0.5), drive(2), rest(0.25), drive(1)];

    expect(judge(eventsOf(steps), { timeZone: 'Europe/Berlin' }).infringements).toEqual([
      {
        rule: 'break',
        minutes: 300,
        limit: 270,
        severity: 'SI',
        article: 'Regulation (EC) 561/2006, Art. 7',
        from: '2024-01-01T00:00:00Z',
        to: '2024-01-01T05:45:00Z',
        explanation:
          'Drove 5 h from Mon 1 Jan 01:00 to 06:45 Europe/Berlin without a complete break (stopped for 30 min, then 15 min). ' +
          'After 4 h 30 min a break of 45 min is due, or 15 min and then 30 min.',
        unknownMinutes: 0,
      },
    ]);
  });

  it('starts afresh after a complete break, so that a later 30 minutes are only a first part', () => {
    expect(verdicts([drive(1), rest(0.75), drive(2), rest(0.5), drive(3)], 'break')).toEqual([
      ['break', 5, 4.5, 'SI'],
    ]);
  });

  it('takes availability for a break only with a second driver aboard', () => {
    expect(verdicts([drive(4), wait(1), drive(1)], 'break')).toHaveLength(1);
    expect(verdicts([drive(4), wait(1, 'crew'), drive(1)], 'break')).toEqual([]);
  });

  it('counts driving out of scope as other work', () => {
    expect(verdicts([drive(4), drive(2.5, 'out-of-scope')], '')).toEqual([['wtd-consecutive', 6.5, 6, null]]);
  });

  it('does not accuse over seconds', () => {
    expect(verdicts([['DRIVE', 270.25], ['BREAK_REST', 44.9], drive(1)], 'break')).toEqual([]);
  });
});

describe('daily driving', () => {
  it('ends the day at a failed rest of 7 hours, but not at a shorter one', () => {
    const around = (hours) => [drive(8), wait(5), rest(hours), drive(8), rest(20)];

    expect(verdicts(around(7), 'daily')).toEqual([['daily-rest', 7, 9, 'SI']]);
    expect(verdicts(around(7).slice(0, -1), 'daily-driving')).toEqual([]);
    expect(verdicts(around(6.5), 'daily-driving')).toEqual([['daily-driving', 16, 10, 'MSI']]);
  });

  it('charges a shift across Sunday midnight to the week that has an extension left', () => {
    const fridayEvening = MONDAY_MS + 4 * DAY_MS + 20 * HOUR_MS;
    const days = (count) => times(count, [drive(10), rest(14)]);

    expect(verdicts(days(4), 'daily-driving', {}, fridayEvening)).toEqual([]);
    expect(verdicts(days(5), 'daily-driving', {}, fridayEvening)).toEqual([['daily-driving', 10, 9, 'SI']]);
  });

  it('leaves out the driving on and off a ferry', () => {
    expect(verdicts([drive(10), rest(2), drive(0.5), rest(9, 'ferry'), work(1)], 'daily')).toEqual([]);
  });

  it('mentions Art. 12 only where it could apply', () => {
    const explain = (restHours) =>
      judge(eventsOf([drive(11.5), rest(restHours)])).infringements.find((i) => i.rule === 'daily-driving')
        ?.explanation;

    expect(explain(45)).toContain('Art. 12');
    expect(explain(24)).not.toContain('Art. 12');
  });
});

describe('daily rest', () => {
  const reducedDay = [wait(15), rest(9)];

  it('allows three reductions between weekly rests', () => {
    expect(verdicts(times(4, reducedDay), 'daily')).toEqual([['daily-rest', 9, 11, 'SI']]);
    expect(verdicts([...times(3, reducedDay), wait(1), rest(24), ...times(3, reducedDay)], 'daily')).toEqual(
      [],
    );
  });

  it('gives no verdict while the window is open', () => {
    expect(verdicts([wait(23)], 'daily')).toEqual([]);
    expect(verdicts([wait(24)], 'daily')).toEqual([['daily-rest', 0, 9, 'VSI']]);
  });

  it('begins the first window when the driver does, not when the data does', () => {
    expect(verdicts([rest(5), wait(15), rest(9), wait(1)], 'daily')).toEqual([]);
  });

  it('uses no reduction for 9 hours that another rest follows within the window', () => {
    expect(restsOf([work(1), rest(9), work(1), rest(13), work(1)])).toEqual([['daily', 'split', 9, 13]]);
  });

  it('holds a short second part against 9 hours, even with no reduction left', () => {
    const steps = [...times(3, reducedDay), wait(6), rest(3), wait(7), rest(8), wait(1)];

    expect(verdicts(steps, 'daily')).toEqual([['daily-rest', 8, 9, 'MI']]);
  });

  it('gives 30 hours only if the second driver is aboard after the first hour', () => {
    const aloneFor = (hours) => [drive(hours), wait(20 - hours, 'crew'), rest(10), work(1)];

    expect(restsOf(aloneFor(1))).toEqual([['daily', 'multi-manning', 10]]);
    expect(verdicts(aloneFor(1), 'daily')).toEqual([]);
    expect(verdicts(aloneFor(1.5), 'daily')).toEqual([['daily-rest', 4, 9, 'VSI']]);
  });

  it.each([
    ['two interruptions of an hour in all', [rest(3), drive(0.5), rest(5, 'ferry'), drive(0.5), rest(3)], 0],
    ['more than an hour', [rest(3), drive(0.5), rest(5, 'ferry'), drive(0.75), rest(3)], 1],
    [
      'three interruptions',
      [rest(3), drive(0.25), rest(3, 'ferry'), drive(0.25), rest(3), work(0.25), rest(2)],
      1,
    ],
    ['an interrupted reduced rest', [rest(2), drive(0.5), rest(8, 'ferry')], 1],
  ])('judges a ferry rest with %s', (_, crossing, count) => {
    expect(verdicts([wait(11), ...crossing, wait(5)], 'daily')).toHaveLength(count);
  });

  it('interrupts a regular weekly rest only for a crossing of 8 hours', () => {
    const crossing = (hours) => [
      work(1),
      rest(20),
      drive(0.25),
      rest(hours, 'ferry'),
      drive(0.25),
      rest(20),
      work(1),
    ];

    expect(restsOf(crossing(8))).toEqual([['weekly', 'regular', 48]]);
    expect(restsOf(crossing(7))).toEqual([['weekly', 'reduced', 47]]);
  });
});

describe('weekly rest', () => {
  const tail = [wait(1)];
  const domestic = { internationalGoodsTransport: false };
  const weekly = (steps: Step[], parameters = {}) => [
    ...verdicts([...steps, ...tail], 'weekly-rest', parameters),
    ...verdicts([...steps, ...tail], 'compensation', parameters),
  ];

  it('reports a reduction once the third following week has passed', () => {
    const steps = [...week(45), ...week(38), ...week(45), ...week(45)];

    expect(judge(eventsOf([...steps, ...tail])).compensationOwed).toEqual([
      {
        from: '2024-01-13T10:00:00Z',
        to: '2024-01-15T00:00:00Z',
        minutes: 420,
        dueBy: '2024-02-05T00:00:00Z',
      },
    ]);
    expect(weekly(steps)).toEqual([]);
    expect(weekly([...steps, ...week(45)])).toEqual([['compensation', 7, 0, null]]);
    expect(weekly([...steps, ...week(57)])).toEqual([]);
  });

  it('tells what is owed for the first week of the data', () => {
    expect(judge(eventsOf([...week(38), ...duty(30)])).compensationOwedMinutes).toBe(420);
  });

  it('owes nothing for a day off in a week that has its regular rest', () => {
    const withDayOff = [...duty(36), rest(36), ...duty(51), rest(45)];

    expect(weekly([...week(45), ...withDayOff, ...times(4, week(45))])).toEqual([]);
  });

  it('allows two reduced rests in a row only in international goods transport', () => {
    const steps = [...week(45), ...week(45), ...week(40), ...week(43), ...week(57), ...week(45)];

    expect(weekly(steps)).toEqual([]);
    expect(weekly(steps, domestic)).toEqual([['weekly-rest', 43, 45, 'MI']]);
  });

  it('wants those two repaid before the next weekly rest', () => {
    const steps = [...week(45), ...week(45), ...week(40), ...week(43), ...week(45), ...week(57)];

    expect(weekly(steps)).toEqual([['compensation', 7, 0, 'VSI']]);
    expect(judge(eventsOf([...steps, ...tail])).infringements[0].explanation).toContain(
      'was reduced by 7 h, as only 38 h of its 43 h were left for it',
    );
  });

  it('wants two regular rests in the four weeks around them', () => {
    const steps = [...week(45), ...times(3, week(44))];

    expect(verdicts([...steps, ...tail], 'weekly-rest')).toEqual([['weekly-rest', 44, 45, 'MI']]);
  });

  it('counts a rest across Sunday midnight for the week that needs it', () => {
    // Monday morning to Saturday night, then 45 hours into the second week, whose own rest comes in the third.
    const steps = [...week(45), ...duty(132), rest(45), ...duty(132), rest(45), ...duty(132), rest(45)];

    expect(weekly(steps)).toEqual([]);
  });

  it('waits for a rest that is still going on', () => {
    const steps = [...week(45), ...week(40), ...duty(135), rest(34)];

    expect(verdicts(steps, 'weekly-rest', domestic)).toEqual([]);
    expect(weekly(steps, domestic)).toEqual([['weekly-rest', 40, 45, 'SI']]);
  });

  it('takes a long holiday for as many weekly rests as it holds', () => {
    expect(weekly([...week(45), ...week(38), ...duty(10), rest(5 * 168 - 10), ...week(45)])).toEqual([]);
  });

  it('reports a rest that is overdue and has not come', () => {
    expect(verdicts(duty(156), 'weekly-rest')).toEqual([['weekly-rest-late', 156, 144, 'VSI']]);
    expect(verdicts([...duty(135), rest(20)], 'weekly-rest')).toEqual([]);
  });

  it('copes with a year of rests that could each be the weekly one', () => {
    const steps = Array.from({ length: 330 }, (_, i) => [work(1), rest(24 + ((i * 7) % 5))]).flat();

    expect(new Set(verdicts(steps, '').map(([rule]) => rule))).toContain('weekly-rest');
  });
});

describe('working time', () => {
  const longDay = [work(5.5), rest(0.75), work(5.5), rest(12.25)];

  it('limits a day with night work, in local time', () => {
    const at = (hour, parameters) => verdicts(longDay, 'wtd', parameters, MONDAY_MS + hour * HOUR_MS);

    expect(at(3, {})).toEqual([['wtd-night', 11, 10, 'SI']]);
    expect(at(4, {})).toEqual([]);
    expect(at(3, { timeZone: 'Europe/Berlin' })).toEqual([]);
    expect(at(12, {})).toEqual([]);
    expect(at(12, { nightWindow: ['23:00', '06:00'] })).toHaveLength(1);
    expect(at(5, { nightWindow: ['23:00', '06:00'] })).toHaveLength(1);
  });

  it('waits for the end of the shift before it misses a break', () => {
    const steps = [work(4), rest(0.25), work(4)];

    expect(verdicts(steps, 'wtd')).toEqual([]);
    expect(verdicts([...steps, rest(9)], 'wtd')).toEqual([['wtd-break', 0.25, 0.5, 'SI']]);
  });

  it('averages the weeks of a reference period', () => {
    const busyWeek = [...times(5, longDay), rest(48)];
    const start = MONDAY_MS + 6 * HOUR_MS;

    expect(verdicts(times(17, busyWeek), 'wtd', {}, start)).toEqual([['wtd-average', 55, 48, null]]);
    expect(verdicts(times(17, busyWeek), 'wtd', { referencePeriodMonths: 6 }, start)).toEqual([]);
    expect(verdicts([...times(14, busyWeek), rest(3 * 168)], 'wtd', {}, start)).toEqual([]);
  });
});

describe('unknown time', () => {
  const steps = [wait(12), unknown(12), wait(16), unknown(8), wait(1)];

  it('counts as rest, and each rest and verdict that leans on it says so', () => {
    const { rests, infringements, missingManualEntries } = judge(eventsOf(steps));

    expect(rests).toMatchObject([
      { kind: 'regular', unknownMinutes: 720 },
      { kind: 'insufficient', unknownMinutes: 480 },
    ]);
    expect(infringements).toMatchObject([{ rule: 'daily-rest', minutes: 480, unknownMinutes: 480 }]);
    expect(infringements[0].explanation).toContain(
      'For 8 h of this time no activity is recorded, and it was counted as rest.',
    );
    expect(missingManualEntries).toEqual([
      { from: '2024-01-01T12:00:00Z', to: '2024-01-02T00:00:00Z', minutes: 720 },
      { from: '2024-01-02T16:00:00Z', to: '2024-01-03T00:00:00Z', minutes: 480 },
    ]);
  });

  it('can count as work instead', () => {
    expect(verdicts(steps, 'daily', { unknownTimeAs: 'WORK' })).toEqual(
      Array(2).fill(['daily-rest', 0, 9, 'VSI']),
    );
  });
});

describe('the driving time left', () => {
  const steps = [drive(4.5), rest(1), drive(4.5), rest(1), drive(1), rest(9), drive(3)];

  it('is as of the last data', () => {
    expect(judge(eventsOf(steps)).drivingTimeLeft).toEqual({
      asOf: '2024-01-02T00:00:00Z',
      nowMinutes: 90,
      untilBreakMinutes: 90,
      dailyMinutes: 7 * 60,
      weeklyMinutes: 43 * 60,
      fortnightMinutes: 77 * 60,
      extensionsLeft: 1,
      reducedDailyRestsLeft: 2,
      dailyRestDueAt: '2024-01-02T12:00:00Z',
      weeklyRestDueAt: '2024-01-07T00:00:00Z',
    });
  });

  it('is as of the end of the period when the data goes on', () => {
    const { drivingTimeLeft } = judge(
      eventsOf(steps),
      {},
      { startMs: MONDAY_MS, endMs: MONDAY_MS + 11.5 * HOUR_MS },
    );

    expect(drivingTimeLeft).toMatchObject({ asOf: '2024-01-01T11:30:00Z', nowMinutes: 30, dailyMinutes: 30 });
  });

  it('is unknown before the data', () => {
    expect(judge(eventsOf(steps), {}, { startMs: 0, endMs: MONDAY_MS }).drivingTimeLeft).toBeNull();
  });
});

describe('the plan', () => {
  const period = { startMs: MONDAY_MS, endMs: MONDAY_MS + DAY_MS };

  it('has the infringements as its table', () => {
    const [partition] = Object.values(
      runPlan(driverCompliancePlan, eventsOf([drive(5)]), { period }).partitionResults,
    );
    const [row] = tableRows(driverCompliancePlan, partition);

    expect(Object.fromEntries(tableHeader(driverCompliancePlan).map((name, i) => [name, row[i]]))).toEqual({
      partitionKey: partition.partitionKey,
      ...partition.result.infringements[0],
    });
  });

  it.each([['22:00'], ['22:00', '25:00'], ['00:00', '24:00'], [0, 4]].map((w) => [w]))(
    'refuses the night window %j',
    (nightWindow) => {
      expect(() => judge([], { nightWindow })).toThrow(
        'parameters.nightWindow must be two different times of day',
      );
    },
  );
});
