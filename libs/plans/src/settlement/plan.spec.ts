import { HOUR_MS, MINUTE_MS, runPlan } from '@trimodal/processing';
import { generateFleet } from '@trimodal/tachograph/generate';
import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { boxEventsOf, DEPOT, fileEventsOf, LORRY, MAY, resultsOf, spot } from '../movement/test-journeys';
import { activity, at, DRIVER, interval, position, usage } from '../test-events';
import { driverSettlementPlan as plan } from './plan';

const settle = (events, parameters = {}, period = MAY) =>
  resultsOf(plan, events, { parameters, period })[DRIVER];
const dayOf = (result, date) => result.days.find((day) => day.date.endsWith(date));
const hours = (seconds) => seconds / 3600;
const place = (time, fields) =>
  position(LORRY, time, {
    driverKey: DRIVER,
    latitude: undefined,
    longitude: undefined,
    eventDomain: 'PLACE',
    ...fields,
  });

const RATES = {
  hourlyRate: 20,
  nightSurchargePercent: 25,
  sundaySurchargePercent: 50,
  holidaySurchargePercent: 100,
  overtimeSurchargePercent: 30,
  dailyAllowances: { DE: 14, '*': 36 },
  nightAllowances: { FR: 9 },
};

it('prices a Sunday with night hours, overtime and a break', () => {
  const events = [
    ...activity('DRIVE', '3 04:00', '3 08:00'),
    ...activity('BREAK_REST', '3 08:00', '3 08:45'),
    ...activity('WORK', '3 08:45', '3 13:45'),
    ...activity('AVAILABILITY', '3 13:45', '3 14:45'),
    place('3 04:00', { country: 'DE' }),
  ];

  expect(settle(events, RATES).totals).toEqual({
    driveSeconds: 4 * 3600,
    workSeconds: 5 * 3600,
    availabilitySeconds: 3600,
    paidSeconds: 10 * 3600,
    nightSeconds: 2 * 3600,
    sundaySeconds: 10 * 3600,
    holidaySeconds: 0,
    overtimeSeconds: 2 * 3600,
    unknownSeconds: 0,
    awaySeconds: 10.75 * 3600,
    nightsAway: 0,
    basePay: 200,
    nightPay: 10,
    sundayPay: 100,
    holidayPay: 0,
    overtimePay: 12,
    dailyAllowance: 14,
    nightAllowance: 0,
    totalPay: 336,
  });
  expect(settle(events, { ...RATES, holidays: ['2026-05-03'] }).totals).toMatchObject({
    sundayPay: 0,
    holidayPay: 200,
  });
  expect(settle(events, { ...RATES, driverHourlyRates: { [DRIVER]: 30 } }).totals.basePay).toBe(300);
  expect(hours(settle(events, { paidActivities: ['DRIVE'], paidBreakMinutes: 46 }).totals.paidSeconds)).toBe(
    4.75,
  );
});

it('counts no hour as both daily and weekly overtime, even in a week that began before the period', () => {
  const week = [4, 5, 6, 7, 8, 9].flatMap((day) =>
    activity('WORK', `${day} 06:00`, `${day} ${day === 4 ? 16 : 13}:00`),
  );
  const overtime = (period) => settle(week, {}, period).days.map((day) => hours(day.overtimeSeconds));

  expect(overtime({ startMs: at('4 00:00'), endMs: at('10 00:00') })).toEqual([2, 0, 0, 0, 0, 3]);
  expect(overtime({ startMs: at('9 00:00'), endMs: at('10 00:00') })).toEqual([3]);
});

it.each([
  ['begins', '2026-03-28T21:00Z', '03-29', 7],
  ['ends', '2026-10-24T20:00Z', '10-25', 9],
])('pays the real hours of the night in which summer time %s', (_, from, sunday, length) => {
  const startMs = Date.parse(from);
  const events = interval('WORK', { startMs, endMs: startMs + (length + 1) * HOUR_MS });
  const result = settle(
    events,
    { timeZone: 'Europe/Berlin' },
    { startMs: startMs - 22 * HOUR_MS, endMs: startMs + 48 * HOUR_MS },
  );

  expect(hours(result.totals.nightSeconds)).toBe(length);
  expect(hours(dayOf(result, sunday).sundaySeconds)).toBe(length - 1);
});

it('pays an hour once where a clock was set back, and warns of a hole where one jumped ahead', () => {
  const events = [
    ...activity('DRIVE', '4 06:00', '4 09:00'),
    ...activity('DRIVE', '4 08:00', '4 10:00'),
    ...activity('WORK', '4 11:00', '4 12:00'),
  ];

  expect(settle(events).totals).toMatchObject({ paidSeconds: 5 * 3600, unknownSeconds: 3600 });
  expect(JSON.stringify(runPlan(plan, events, { period: MAY }))).toContain(
    '2026-05-04 has 60 min inside a shift with no activity',
  );
});

describe('a night between two shifts', () => {
  const shifts = [...activity('DRIVE', '4 08:00', '4 16:00'), ...activity('DRIVE', '5 08:00', '5 12:00')];
  const cardIn = [...shifts, ...usage(LORRY, '4 08:00', '5 12:00')];
  const cardOut = [...shifts, ...usage(LORRY, '4 08:00', '4 16:00'), ...usage(LORRY, '5 08:00', '5 12:00')];
  const homeBases = [{ name: 'Depot', ...DEPOT }];
  const lyon = place('4 16:00', { latitude: 45.72, longitude: 4.9 });

  it.each([
    ['the card stayed in', cardIn, {}, ['CARD']],
    ['the card was out', cardOut, {}, []],
    ['the card stayed in at the depot', [...cardIn, place('4 16:00', spot(0.1))], { homeBases }, []],
    ['the card was out far from the depot', [...cardOut, lyon], { homeBases }, ['POSITION']],
    ['the card was out abroad', [...cardOut, lyon], { homeCountry: 'DE' }, ['COUNTRY']],
    ['the card was out in the home country', [...cardOut, lyon], { homeCountry: 'FR' }, []],
  ])('is judged where %s', (_, events, parameters, bases) => {
    expect(settle(events, parameters).nights.map((night) => night.basis)).toEqual(bases);
  });

  it('earns the allowances of its countries', () => {
    const border = place('4 10:00', { eventDomain: 'BORDER_CROSSING', country: 'FR' });
    const result = settle([...cardIn, place('4 08:00', { country: 'DE' }), border], RATES);

    expect(result.countries).toEqual([
      { country: 'DE', awaySeconds: 2 * 3600, paidSeconds: 2 * 3600, nightsAway: 0, allowanceDays: 0 },
      { country: 'FR', awaySeconds: 26 * 3600, paidSeconds: 10 * 3600, nightsAway: 1, allowanceDays: 2 },
    ]);
    expect(dayOf(result, '05-04')).toMatchObject({ dailyAllowance: 36, nightAllowance: 9 });
  });
});

it('counts each night of a weekend away, and a rest that begins after midnight', () => {
  const events = [
    ...usage(LORRY, '7 16:00', '11 10:00'),
    ...activity('DRIVE', '7 16:00', '8 01:00'),
    ...activity('DRIVE', '8 12:00', '8 18:00'),
    ...activity('DRIVE', '11 06:00', '11 10:00'),
  ];

  expect(settle(events).nights.map((night) => night.date.slice(8))).toEqual(['07', '08', '09', '10']);
});

describe('the generated fleet, over the start of summer time', () => {
  const fleet = generateFleet({ drivers: 2, from: '2026-03-16', to: '2026-04-13' });
  const period = { startMs: Date.parse('2026-03-16'), endMs: Date.parse('2026-04-13') };
  const parameters = { ...RATES, timeZone: 'Europe/Prague', nightWindow: ['22:00', '08:00'] };
  const files = [
    ...fleet.drivers.map((it) => it.cardFile()),
    ...fleet.vehicles.map((it) => it.unitFile()),
  ].flatMap(fileEventsOf);
  const events = [
    ...files,
    ...fleet.vehicles.flatMap((it) => boxEventsOf(it, { jitterMeters: 40, strayEvery: 41, repeats: true })),
  ];
  const results = resultsOf(plan, events, { period, parameters });

  it.each(fleet.drivers)(
    'settles $surname as the true timeline says, from three sources at once',
    (driver) => {
      const clock = new Intl.DateTimeFormat('en-GB', { timeZone: 'Europe/Prague', hour: 'numeric' });
      const minutes = driver
        .timeline()
        .filter((it) => it.activityType !== 'BREAK_REST')
        .flatMap(({ startedAt, endedAt }) =>
          Array.from({ length: (Date.parse(endedAt) - Date.parse(startedAt)) / MINUTE_MS }, (_, i) =>
            Number(clock.format(Date.parse(startedAt) + i * MINUTE_MS)),
          ),
        );
      const nights = driver
        .timeline()
        .filter(
          (it) =>
            it.activityType === 'BREAK_REST' &&
            it.vehicleKey &&
            Date.parse(it.endedAt) - Date.parse(it.startedAt) > 9 * HOUR_MS,
        );
      const countryAt = ({ vehicleKey, startedAt }) =>
        fleet.vehicles
          .find((it) => it.vehicleKey === vehicleKey)
          .positions()
          .find((it) => it.occurredAt === startedAt).country;
      const result = results[driver.driverKey];

      expect(result.totals).toMatchObject({
        paidSeconds: minutes.length * 60,
        nightSeconds: minutes.filter((hour) => hour >= 22 || hour < 8).length * 60,
      });
      expect(nights.length).toBeGreaterThan(5);
      expect(result.nights.map((night) => night.country)).toEqual(nights.map(countryAt));
    },
  );

  it('pays the same wherever the period is cut in two', async () => {
    const [{ driverKey }] = fleet.drivers;
    const own = files.filter((event) => event.driverKey === driverKey);
    const totalsOf = (part) =>
      resultsOf(plan, own, { period: part, parameters, partitioning: { includeAllPartitions: true } })[
        driverKey
      ].totals;
    const whole = totalsOf(period);

    await fc.assert(
      fc.property(fc.integer({ min: 1, max: 27 * 1440 }), (minute) => {
        const cutMs = period.startMs + minute * MINUTE_MS;
        const [before, after] = [
          totalsOf({ ...period, endMs: cutMs }),
          totalsOf({ ...period, startMs: cutMs }),
        ];

        for (const name of Object.keys(whole)) expect(before[name] + after[name]).toBeCloseTo(whole[name], 1);
      }),
      { ...SEEDED, numRuns: 25 },
    );
  });
});

it.each([
  { holidays: ['1.5.2026'] },
  { holidays: ['2026-02-30'] },
  { dailyAllowances: { de: 14 } },
  { nightAllowances: { DE: '9' } },
  { paidActivities: ['BREAK_REST'] },
  { hourlyRate: -1 },
  { homeCountry: 'Germany' },
])('refuses %j by name', (parameters) => {
  expect(() => settle([], parameters)).toThrow(`parameters.${Object.keys(parameters)[0]} must be`);
});
