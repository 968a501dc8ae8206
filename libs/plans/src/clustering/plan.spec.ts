import {
  DAY_MS,
  FleetRun,
  HOUR_MS,
  partitionEvents,
  prepareExecution,
  runPartition,
} from '@trimodal/processing';
import { generateFleet } from '@trimodal/tachograph/generate';
import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { DEPOT, fileEventsOf, MAY, reportsOf, resultsOf, spot, stagesOf } from '../movement/test-journeys';
import { kmBetween } from '../places/point';
import { at } from '../test-events';
import { clustersOf } from './clusters';
import { placeClusteringPlan } from './plan';

/** Each lorry has its own bay at the depot and the mill, and one customer of its own. */
function roundOf(lorry: number) {
  const bayKm = lorry * 0.06;
  const visit = (to, standMinutes) => [{ to, kmh: 60 }, { standMinutes }];
  const stages = stagesOf(
    [
      { standMinutes: 30 },
      ...visit(spot(30, bayKm), 40),
      ...visit(spot(30, 10 + 10 * lorry), 20),
      ...visit(spot(0, bayKm), 660),
      ...visit(spot(30, bayKm), 60),
      ...visit(spot(0, bayKm), 31),
    ],
    at('4 05:00') + lorry * DAY_MS,
  );
  const silences = [{ startMs: stages[1].startMs + 300_000, endMs: stages[1].endMs - 300_000 }];
  const clockJump = { atMs: stages[6].startMs + 5 * HOUR_MS, byMs: [0, HOUR_MS, -HOUR_MS][lorry] };
  return reportsOf(stages, {
    vehicleKey: `13:DEMO${lorry}`,
    jitterMeters: 35,
    strayEvery: 43,
    repeats: true,
    silences,
    clockJump,
  });
}

const EVENTS = [0, 1, 2].flatMap(roundOf);

const { drivers, vehicles } = generateFleet({ drivers: 4, from: '2026-05-01', to: '2026-05-15' });
const DOWNLOADS = [...drivers.map((one) => one.cardFile()), ...vehicles.map((one) => one.unitFile())];

it.each([
  ['telematics', EVENTS],
  ['cards and units', DOWNLOADS.flatMap(fileEventsOf).filter(({ vehicleKey }) => vehicleKey)],
  ['nothing', []],
])('gives the same one vehicle at a time as all at once, from %s', (_source, events) => {
  const plan = placeClusteringPlan;
  const execution = prepareExecution(plan, { period: MAY });
  const fleet = new FleetRun(plan, plan.perVehicle, execution);

  for (const vehicle of partitionEvents(events, { ...execution.partitioning, strategy: 'VEHICLE' }))
    fleet.add(vehicle);

  expect(fleet.finish()).toEqual(runPartition(plan, { key: 'ALL', events }, execution));
});

it('finds the places of the whole fleet, through scatter, silences, repeats and wrong clocks', () => {
  const { places, totals } = resultsOf(placeClusteringPlan, EVENTS).ALL;

  expect(totals).toEqual({ places: 2, stops: 18, visits: 15, scatteredStops: 3, stopsWithoutPosition: 0 });
  expect(places).toMatchObject([
    {
      rank: 1,
      visitCount: 9,
      vehicleCount: 3,
      longStayCount: 3,
      country: 'DE',
      firstArrivalAt: '2026-05-04T05:00:00Z',
    },
    { rank: 2, visitCount: 6, vehicleCount: 3, longStayCount: 0, dwellSeconds: expect.closeTo(300 * 60, -3) },
  ]);
  expect(kmBetween(places[0], DEPOT)).toBeLessThan(0.08);
  expect(kmBetween(places[1], spot(30, 0.06))).toBeLessThan(0.03);
  expect(places[1].visits.map((visit) => visit.vehicleKey.at(-1)).join('')).toBe('001122');
});

it('shows a known place by its name, even after one visit', () => {
  const knownPlaces = [
    { name: 'Depot', ...DEPOT },
    { name: 'Quarry', ...spot(31, 10), radiusMeters: 2000 },
  ];
  const { places } = resultsOf(placeClusteringPlan, EVENTS, { parameters: { knownPlaces } }).ALL;

  expect(places.map(({ name, visitCount }) => [name, visitCount])).toEqual([
    ['Depot', 9],
    [undefined, 6],
    ['Quarry', 1],
  ]);
});

it('gives each vehicle its own places under the strategy VEHICLE', () => {
  const results = resultsOf(placeClusteringPlan, EVENTS, { partitioning: { strategy: 'VEHICLE' } });

  expect(Object.values(results).map(({ places }) => places.map((place) => place.visitCount))).toEqual([
    [3, 2],
    [3, 2],
    [3, 2],
  ]);
});

it('puts every stop in one place, and never chains a street into one', async () => {
  const km = fc.double({ min: 0, max: 2, noNaN: true });

  await fc.assert(
    fc.property(fc.array(fc.tuple(km, km), { maxLength: 200, size: 'max' }), (offsets) => {
      const points = offsets.map(([north, east]) => spot(north, east / 10));
      const clusters = clustersOf(points, 0.25);

      expect(clusters.flat()).toHaveLength(points.length);
      expect(new Set(clusters.flat()).size).toBe(points.length);
      for (const cluster of clusters)
        expect(Math.max(...cluster.map((it) => kmBetween(cluster[0], it)))).toBeLessThanOrEqual(0.501);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});

it('keeps a place together across the date line', () => {
  expect(
    clustersOf(
      [179.9995, -179.9995, 179.9999].map((longitude) => ({ latitude: -16.8, longitude })),
      0.25,
    ),
  ).toHaveLength(1);
});
