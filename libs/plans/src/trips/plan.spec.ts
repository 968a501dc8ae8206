import { formatInstant, HOUR_MS, MINUTE_MS } from '@trimodal/processing';
import { generateFleet } from '@trimodal/tachograph/generate';
import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import {
  boxEventsOf,
  DEPOT,
  fileEventsOf,
  LORRY,
  MAY,
  reportsOf,
  resultsOf,
  spot,
  stagesOf,
} from '../movement/test-journeys';
import { kmBetween } from '../places/point';
import { vehicleStopPlan } from '../stops/plan';
import { at, position, usage } from '../test-events';
import { vehicleTripPlan } from './plan';

const tripsIn = (events, request = {}) => resultsOf(vehicleTripPlan, events, request)[LORRY];
const stand = (standMinutes) => ({ standMinutes });
const minutesOff = (instant, trueMs) => Math.abs(Date.parse(instant) - trueMs) / MINUTE_MS;

/** 240 km north, a break, and 60 km east. */
const LONG_DAY = stagesOf([
  stand(60),
  { to: spot(240), kmh: 80 },
  stand(45),
  { to: spot(240, 60), kmh: 60 },
  stand(120),
]);
const LONG_DAY_KM = [240, LONG_DAY[3].km].map((km) => expect.closeTo(km, -0.5));

it('describes a trip, with a halt at the lights inside it', () => {
  const stages = stagesOf([
    stand(30),
    { to: spot(30), kmh: 60 },
    stand(2),
    { to: spot(60), kmh: 90 },
    stand(30),
  ]);
  const { trips, totals } = tripsIn(reportsOf(stages), {
    parameters: { knownPlaces: [{ name: 'Depot', ...DEPOT }] },
  });

  expect(trips).toMatchObject([
    {
      startedAt: '2026-05-04T05:30:00Z',
      endedAt: '2026-05-04T06:22:00Z',
      from: { ...DEPOT, country: 'DE', place: 'Depot' },
      to: { latitude: expect.closeTo(spot(60).latitude, 4), place: undefined },
      distanceKm: 60,
      distanceSource: 'ODOMETER',
      movingSeconds: 50 * 60,
      averageSpeedKmh: 72,
      estimatedSeconds: 0,
    },
  ]);
  expect(totals).toEqual({
    trips: 1,
    distanceKm: 60,
    durationSeconds: 52 * 60,
    movingSeconds: 50 * 60,
    gapDistanceKm: 0,
  });
});

const anyRound = fc
  .array(
    fc.tuple(
      fc.integer({ min: 4, max: 60 }),
      fc.integer({ min: 25, max: 90 }),
      fc.integer({ min: 15, max: 600 }),
    ),
    {
      minLength: 1,
      maxLength: 5,
    },
  )
  .map((legs) => {
    const here = [0, 0];
    const steps = legs.flatMap(([km, kmh, minutes], i) => {
      here[i % 2] += km;
      return [{ to: spot(here[0], here[1]), kmh }, stand(minutes)];
    });
    return stagesOf([stand(30), ...steps]);
  });

const anyBox = fc.record({
  everySeconds: fc.constantFrom(10, 60, 120),
  standingEverySeconds: fc.constantFrom(60, 300, 600),
  omits: fc.subarray(['odometer', 'speed', 'ignition'] as const as ('odometer' | 'speed' | 'ignition')[]),
  wholeKm: fc.boolean(),
  jitterMeters: fc.integer({ min: 0, max: 45 }),
  strayEvery: fc.constantFrom(Infinity, 37, 53),
  repeats: fc.boolean(),
});

it('finds the trips and stops that were made, whatever a box omits, scatters or repeats', async () => {
  await fc.assert(
    fc.property(anyRound, anyBox, (stages, box) => {
      const events = reportsOf(stages, box);
      const { trips, gaps } = tripsIn(events);
      const drives = stages.filter((stage) => stage.km > 0);

      expect(gaps).toEqual([]);
      expect(trips).toHaveLength(drives.length);
      drives.forEach((drive, i) => {
        expect(minutesOff(trips[i].startedAt, drive.startMs)).toBeLessThan(10);
        expect(minutesOff(trips[i].endedAt, drive.endMs)).toBeLessThan(10);
        expect(Math.abs(trips[i].distanceKm - drive.km)).toBeLessThan(1.2 + 0.05 * drive.km);
        expect(Math.abs(trips[i].movingSeconds - trips[i].durationSeconds)).toBeLessThan(
          300 + trips[i].durationSeconds / 10,
        );
        expect(kmBetween(trips[i].to, drive.to)).toBeLessThan(0.1);
      });
      expect(resultsOf(vehicleStopPlan, events)[LORRY].stops).toHaveLength(drives.length + 1);
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

it.each([[[]], [['odometer']], [['odometer', 'speed', 'ignition']]])(
  'makes no trip of a parked night of wide scatter, without %j',
  (omits) => {
    const events = reportsOf(stagesOf([stand(720)]), {
      omits,
      jitterMeters: 130,
      strayEvery: 20,
      everySeconds: 30,
    });

    expect(tripsIn(events).trips).toEqual([]);
  },
);

it('follows a crawl in which no two reports are further apart than scatter', () => {
  const stages = stagesOf([stand(10), { to: spot(3), kmh: 6 }, stand(10)]);
  const events = reportsOf(stages, { everySeconds: 5, jitterMeters: 10, omits: ['odometer'] });

  expect(tripsIn(events).trips).toMatchObject([
    { distanceKm: expect.closeTo(3, 0), distanceSource: 'POSITIONS' },
  ]);
});

describe.each([[[]], [['odometer']]])('a box that omits %j', (omits) => {
  const silent = (from, to) =>
    tripsIn(reportsOf(LONG_DAY, { omits, silences: [{ startMs: at(from), endMs: at(to) }] }));

  it('keeps one trip through a silence under way', () => {
    const { trips } = silent('4 07:01', '4 07:40');

    expect(trips.map((trip) => trip.distanceKm)).toEqual(LONG_DAY_KM);
    expect(trips[0].estimatedSeconds).toBe(40 * 60);
  });

  it('estimates a departure that lies in a silence', () => {
    const { trips } = silent('4 05:10', '4 06:20');

    expect(minutesOff(trips[0].startedAt, at('4 06:00'))).toBeLessThan(2);
    expect(trips.map((trip) => trip.distanceKm)).toEqual(LONG_DAY_KM);
  });

  it.each([60, -60, -119.5])(
    'keeps trips and distance when its clock jumps by %d minutes under way',
    (minutes) => {
      const clockJump = { atMs: at('4 08:10'), byMs: minutes * MINUTE_MS };
      const { trips, totals } = tripsIn(reportsOf(LONG_DAY, { omits, clockJump, jitterMeters: 20 }));

      expect(totals.distanceKm).toBeCloseTo(240 + LONG_DAY[3].km, omits.length > 0 ? -2 : -0.5);
      expect(trips.length).toBeLessThanOrEqual(2);
      expect(trips.at(-1).endedAt).toBe(formatInstant(LONG_DAY[3].endMs + clockJump.byMs));
      if (minutes > 0) expect(trips).toHaveLength(2);
    },
  );
});

it('invents no stop in a long silence under way, and loses none of its kilometres', () => {
  const stages = stagesOf([
    stand(10),
    { to: spot(160), kmh: 80 },
    stand(600),
    { to: spot(320), kmh: 80 },
    stand(10),
  ]);
  const events = reportsOf(stages, { silences: [{ startMs: at('4 06:11'), endMs: at('4 18:10') }] });
  const { totals, gaps } = tripsIn(events);

  expect(totals).toMatchObject({ trips: 2, distanceKm: expect.closeTo(320, 1) });
  expect(gaps.map((gap) => Math.round(gap.durationSeconds / 3600))).toEqual([10]);
  expect(resultsOf(vehicleStopPlan, events)[LORRY].stops).toHaveLength(2);
});

it('makes no trip of the weeks between two cards, but keeps their kilometres', () => {
  const use = (day, ...km) =>
    usage(LORRY, `${day} 06:00`, `${day} 07:00`).map((it, i) => ({ ...it, odometerKm: km[i] }));
  const { trips, gaps, totals } = tripsIn([...use(4, 1000, 1060), ...use(25, 6060, 6120)]);

  expect(trips.map((trip) => trip.durationSeconds)).toEqual([3600, 3600]);
  expect(gaps).toMatchObject([{ startedAt: '2026-05-04T07:00:00Z', endedAt: '2026-05-25T06:00:00Z' }]);
  expect(totals).toMatchObject({ distanceKm: 120, gapDistanceKm: 5000 });
});

it('tells a ferry crossing from driving', () => {
  const stages = stagesOf([
    stand(9),
    { to: spot(40), kmh: 80 },
    stand(30),
    { to: spot(130), kmh: 30, carried: true },
    stand(20),
  ]);
  const { trips, totals } = tripsIn(reportsOf(stages));

  expect(trips.map(({ carried, distanceKm }) => [carried, Math.round(distanceKm)])).toEqual([
    [false, 40],
    [true, 90],
  ]);
  expect(totals).toMatchObject({ trips: 1, distanceKm: 40 });
});

it('measures by positions where the odometer is stuck or starts again', () => {
  const stuck = reportsOf(LONG_DAY).map((it) => ({ ...it, odometerKm: 7, attributes: {} }));
  const exchanged = reportsOf(LONG_DAY).map((it) =>
    it.occurredAtMs > at('4 07:00') ? { ...it, odometerKm: it.odometerKm - 1e5 } : it,
  );

  expect(tripsIn(stuck).trips.map((trip) => trip.distanceKm)).toEqual(
    [240, 60].map((km) => expect.closeTo(km, -1)),
  );
  expect(tripsIn(exchanged).trips.map((trip) => trip.distanceKm)).toEqual(LONG_DAY_KM);
});

it('reads ignition and odometer that come as events of their own, with no position', () => {
  const unlocated = (eventDomain, eventType, time, odometerKm?) =>
    position(LORRY, time, {
      eventDomain,
      eventType,
      sourceRowId: eventType + time,
      latitude: undefined,
      longitude: undefined,
      odometerKm,
    });
  const events = [
    unlocated('ODOMETER', 'ODOMETER', '4 00:00', 500),
    unlocated('IGNITION', 'IGNITION_OFF', '4 00:00'),
    unlocated('IGNITION', 'IGNITION_ON', '4 06:00'),
    unlocated('IGNITION', 'IGNITION_OFF', '4 07:30'),
    unlocated('IGNITION', 'IGNITION_ON', '4 23:59'),
    unlocated('ODOMETER', 'ODOMETER', '4 12:00', 590),
  ];

  expect(tripsIn(events).trips).toMatchObject([
    { startedAt: '2026-05-04T06:00:00Z', endedAt: '2026-05-04T07:30:00Z', distanceKm: 90 },
  ]);
});

it('shares a trip between two periods that cut it', () => {
  const cutMs = at('4 07:00');
  const [before, after] = [
    { ...MAY, endMs: cutMs },
    { ...MAY, startMs: cutMs },
  ].map((period) => tripsIn(reportsOf(LONG_DAY), { period }));

  expect(before.trips).toMatchObject([
    { distanceKm: 80, durationSeconds: 3600, fullDurationSeconds: 3 * 3600 },
  ]);
  expect(after.trips[0]).toMatchObject({ distanceKm: 160, from: before.trips[0].from });
});

describe('the generated fleet, over the start of summer time', () => {
  const fleet = generateFleet({ drivers: 2, from: '2026-03-23', to: '2026-04-06' });
  const period = { startMs: Date.parse('2026-03-23'), endMs: Date.parse('2026-04-06') };
  const faults = { jitterMeters: 30, strayEvery: 41, repeats: true };
  const boxes = fleet.vehicles.flatMap((vehicle) => boxEventsOf(vehicle, { ...faults, namesDriver: true }));
  const cards = fleet.drivers.flatMap((driver) => fileEventsOf(driver.cardFile()));
  const units = fleet.vehicles.flatMap((vehicle) => fileEventsOf(vehicle.unitFile()));

  it.each([
    ['boxes', boxes, 5],
    ['cards', cards, 0],
    ['units', units, 0],
    ['all three', [...boxes, ...cards, ...units], 0],
  ])('has its drives as trips, from %s', (_, events, slackMinutes) => {
    const results = resultsOf(vehicleTripPlan, events, { period });

    for (const vehicle of fleet.vehicles) {
      const drives = fleet.drivers
        .flatMap((driver) => driver.timeline().map((it) => ({ ...it, driverKey: driver.driverKey })))
        .filter((it) => it.activityType === 'DRIVE' && it.vehicleKey === vehicle.vehicleKey)
        .sort((a, b) => a.startedAt.localeCompare(b.startedAt));
      const { trips, totals } = results[vehicle.vehicleKey];
      const odometer = vehicle.positions().map((it) => it.odometerKm);

      expect(trips.map((trip) => trip.driverKeys)).toEqual(drives.map((drive) => [drive.driverKey]));
      drives.forEach((drive, i) => {
        expect(minutesOff(trips[i].startedAt, Date.parse(drive.startedAt))).toBeLessThanOrEqual(slackMinutes);
        expect(minutesOff(trips[i].endedAt, Date.parse(drive.endedAt))).toBeLessThanOrEqual(slackMinutes);
      });
      expect(totals.distanceKm).toBeCloseTo(odometer.at(-1) - odometer[0], -0.5);
    }
  });

  it('keeps the trips of the tachograph when the clock of a box jumps by an hour', () => {
    const [vehicle] = fleet.vehicles;
    const late = boxEventsOf(vehicle, {
      clockJump: { atMs: Date.parse('2026-03-29T01:00Z'), byMs: HOUR_MS },
    });
    const [found, truth] = [[...units, ...late], units].map(
      (events) => resultsOf(vehicleTripPlan, events, { period })[vehicle.vehicleKey].totals,
    );

    expect(found).toEqual({ ...truth, distanceKm: expect.closeTo(truth.distanceKm, -1) });
  });
});
