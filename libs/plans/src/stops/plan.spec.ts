import { tableHeader, tableRows } from '@trimodal/processing';
import { LORRY, MAY, reportsOf, resultsOf, spot, stagesOf } from '../movement/test-journeys';
import { kmBetween } from '../places/point';
import { activity, at, DRIVER, position, usage } from '../test-events';
import { vehicleStopPlan } from './plan';

const stopsIn = (events, request = {}) => resultsOf(vehicleStopPlan, events, request)[LORRY];

const DELIVERY = stagesOf([
  { standMinutes: 60 },
  { to: spot(60), kmh: 60 },
  { standMinutes: 10, idling: true },
  { standMinutes: 50 },
  { to: spot(120), kmh: 60 },
  { standMinutes: 60 },
]);

it('describes a stop by what the box and the card say of it', () => {
  const events = [
    ...reportsOf(DELIVERY, { jitterMeters: 40, strayEvery: 25, repeats: true }),
    ...usage(LORRY, '4 05:30', '4 09:30'),
    ...activity('WORK', '4 07:00', '4 07:15', { vehicleKey: LORRY }),
    ...activity('BREAK_REST', '4 07:15', '4 08:00', { vehicleKey: LORRY }),
    position(LORRY, '4 07:05', {
      sourceKind: 'DRIVER_CARD',
      eventDomain: 'LOAD_UNLOAD',
      eventType: 'UNLOAD',
      ...spot(60),
    }),
  ];
  const result = stopsIn(events, { parameters: { knownPlaces: [{ name: 'Mill', ...spot(60.2) }] } });

  expect(result.stops.map((stop) => stop.incomplete)).toEqual([true, false, true]);
  expect(result.stops[1]).toMatchObject({
    startedAt: '2026-05-04T07:00:00Z',
    endedAt: '2026-05-04T08:00:00Z',
    place: 'Mill',
    country: 'DE',
    idleSeconds: 600,
    workSeconds: 900,
    breakRestSeconds: 2700,
    loadOperations: ['UNLOAD'],
    odometerKm: expect.closeTo(100_060, 1),
    driverKeys: [DRIVER],
  });
  expect(kmBetween(result.stops[1], spot(60))).toBeLessThan(0.02);

  const row = tableRows(vehicleStopPlan, { partitionKey: LORRY, result })[1];
  const cells = Object.fromEntries(tableHeader(vehicleStopPlan).map((name, i) => [name, row[i]]));
  expect(cells).toMatchObject({ place: 'Mill', loadOperations: 'UNLOAD', driverKeys: DRIVER });
});

it.each([[[]], [['odometer', 'speed', 'ignition']]])(
  'finds the stop of a box that sleeps through it, without %j',
  (omits) => {
    const events = reportsOf(DELIVERY, {
      omits,
      silences: [{ startMs: at('4 07:01'), endMs: at('4 08:01') }],
    });
    const [, stop] = stopsIn(events).stops;

    expect(stop.durationSeconds / 60).toBeCloseTo(60, -0.5);
    expect(kmBetween(stop, spot(60))).toBeLessThan(0.01);
  },
);

it('keeps one stop when the clock is set back during it', () => {
  const events = reportsOf(DELIVERY, {
    jitterMeters: 30,
    clockJump: { atMs: at('4 07:40'), byMs: -20.5 * 60_000 },
  });

  expect(stopsIn(events).stops.map((stop) => stop.durationSeconds / 60)).toEqual([60, 39.5, 59]);
});

it('takes a move across the yard for part of the stop, and a short halt for none', () => {
  const stages = stagesOf([
    { standMinutes: 30 },
    { to: spot(0.3), kmh: 10 },
    { standMinutes: 30 },
    { to: spot(20), kmh: 60 },
    { standMinutes: 4 },
    { to: spot(40), kmh: 60 },
    { standMinutes: 30 },
  ]);

  expect(stopsIn(reportsOf(stages)).totals.stops).toBe(2);
  expect(
    stopsIn(reportsOf(stages), { parameters: { minimumStopMinutes: 3, minimumTripMeters: 200 } }).totals
      .stops,
  ).toBe(4);
});

it('judges a stop by its whole length where the period leaves a minute of it', () => {
  const { stops } = stopsIn(reportsOf(DELIVERY), { period: { ...MAY, startMs: at('4 07:59') } });

  expect(stops[0]).toMatchObject({ durationSeconds: 60, fullDurationSeconds: 3600, idleSeconds: 0 });
});

it('names each parameter that is wrong', () => {
  const parameters = { minimumStopMinutes: 0, knownPlaces: [{ name: 'Mill', lat: 50, lon: 9 }] };

  expect(() => stopsIn([], { parameters })).toThrow(
    /minimumStopMinutes must be a number.*knownPlaces must be a list/,
  );
});
