import { HOUR_MS, tableRows } from '@trimodal/processing';
import { generateFleet } from '@trimodal/tachograph/generate';
import {
  boxEventsOf,
  fileEventsOf,
  LORRY,
  MAY,
  reportsOf,
  resultsOf,
  spot,
  stagesOf,
} from '../movement/test-journeys';
import { activity, at, DRIVER, interval, span, usage } from '../test-events';
import { driverVehicleCorrelationPlan as plan } from './plan';

const OTHER = '12:99999999999999';
const correlate = (events, request = {}) => resultsOf(plan, events, request)[LORRY];
const brief = (findings) =>
  findings.map((it) => `${it.kind} ${it.startedAt.slice(11, 16)}-${it.endedAt.slice(11, 16)}`);
const UNIT = { sourceKind: 'VEHICLE_UNIT', vehicleKey: LORRY } as const;

/** Drives from 06:00 to 08:00. */
const STAGES = stagesOf([{ standMinutes: 60 }, { to: spot(160), kmh: 80 }, { standMinutes: 120 }]);
const BOX = reportsOf(STAGES, { jitterMeters: 30 });
const CARD = [
  ...usage(LORRY, '4 05:30', '4 09:00'),
  ...activity('DRIVE', '4 06:00', '4 08:00', { vehicleKey: LORRY }),
];

describe('the generated fleet, over the start of summer time', () => {
  const fleet = generateFleet({ drivers: 2, from: '2026-03-16', to: '2026-04-13', infringements: true });
  const period = { startMs: Date.parse('2026-03-16'), endMs: Date.parse('2026-04-13') };
  const faults = {
    jitterMeters: 30,
    strayEvery: 41,
    repeats: true,
    silences: [{ startMs: Date.parse('2026-03-17T07:00Z'), endMs: Date.parse('2026-03-18T09:00Z') }],
  };
  const boxes = fleet.vehicles.flatMap((vehicle) => boxEventsOf(vehicle, { ...faults, namesDriver: true }));
  const cards = fleet.drivers.flatMap((driver) => fileEventsOf(driver.cardFile()));
  const units = fleet.vehicles.flatMap((vehicle) => fileEventsOf(vehicle.unitFile()));

  it.each([
    ['units', units],
    ['cards, units and faulty boxes', [...cards, ...units, ...boxes]],
  ])('has its drivers and its drives without a card, and nothing else, from %s', (_, events) => {
    const results = resultsOf(plan, events, { period });
    expect(Object.values(results).flatMap((result) => result.drivingWithoutCard)).not.toEqual([]);

    for (const { vehicleKey, offences } of fleet.vehicles) {
      const { assignments, drivingWithoutCard, unexplainedDistances, disagreements } = results[vehicleKey];
      const planted = offences.filter(({ offence }) => offence === 'driving-without-card');

      expect(disagreements).toEqual([]);
      expect(drivingWithoutCard).toMatchObject(
        planted.map(({ from, to }) => ({ kind: 'DRIVING_WITHOUT_CARD', startedAt: from, endedAt: to })),
      );
      expect(unexplainedDistances.map((it) => it.distanceKm)).toEqual(planted.map(() => 2));
      for (const driver of fleet.drivers) {
        const drives = driver
          .timeline()
          .filter((it) => it.activityType === 'DRIVE' && it.vehicleKey === vehicleKey);
        const own = assignments.filter((it) => it.driverKey === driver.driverKey);
        expect(own.reduce((sum, it) => sum + it.driveSeconds, 0)).toBe(
          drives.reduce((sum, it) => sum + (Date.parse(it.endedAt) - Date.parse(it.startedAt)) / 1000, 0),
        );
      }
    }
  });

  it('accuses nobody when only a download is missing', () => {
    const [first] = fleet.drivers;
    const anonymous = fleet.vehicles.flatMap((vehicle) => boxEventsOf(vehicle));
    const findings = Object.values(
      resultsOf(plan, [...fileEventsOf(first.cardFile()), ...anonymous], { period }),
    ).flatMap((it) => it.drivingWithoutCard);

    expect(new Set(findings.map((it) => it.kind))).toEqual(new Set(['UNIDENTIFIED_DRIVING']));
  });

  it('shows a box whose clock jumps as a disagreement from then on', () => {
    const [vehicle] = fleet.vehicles;
    const late = boxEventsOf(vehicle, {
      clockJump: { atMs: Date.parse('2026-03-29T01:00Z'), byMs: HOUR_MS },
    });
    const { disagreements, totals } = resultsOf(plan, [...units, ...late], { period })[vehicle.vehicleKey];

    expect(disagreements.find((it) => it.kind === 'MOTION_MISMATCH').startedAt).toMatch(/^2026-03-30/);
    expect(totals.unidentifiedDrivingSeconds).toBe(0);
  });
});

it('gives the driver a trip that card and box agree on', () => {
  const result = correlate([...BOX, ...CARD]);

  expect(result).toMatchObject({
    assignments: [{ driverKey: DRIVER, sourceKinds: ['DRIVER_CARD'], driveSeconds: 7200, distanceKm: 160 }],
    drivingWithoutCard: [],
    unexplainedDistances: [],
    disagreements: [],
  });
  expect(tableRows(plan, { partitionKey: LORRY, result })).toEqual([
    [
      LORRY,
      LORRY,
      'ASSIGNMENT',
      '2026-05-04T05:30:00Z',
      '2026-05-04T09:00:00Z',
      12_600,
      DRIVER,
      7200,
      160,
      undefined,
    ],
  ]);
});

it('takes the driver from the positions where no card is known', () => {
  const { assignments } = correlate(BOX.map((it) => ({ ...it, driverKey: DRIVER })));

  expect(assignments).toMatchObject([{ driverKey: DRIVER, sourceKinds: ['TELEMATICS'], driveSeconds: 7200 }]);
});

it('finds the driving after a card was taken out, and shares its kilometres between periods', () => {
  const events = [...BOX, ...usage(LORRY, '4 05:30', '4 07:00')];

  expect(brief(correlate(events).drivingWithoutCard)).toEqual(['UNIDENTIFIED_DRIVING 07:00-08:00']);
  expect(correlate(events).totals).toMatchObject({
    distanceKm: 160,
    unexplainedKm: 80,
    unidentifiedDrivingSeconds: 3600,
  });
  expect(correlate(events, { period: { ...MAY, endMs: at('4 07:15') } }).totals.unexplainedKm).toBe(20);
});

it('finds kilometres between two cards, from the cards alone', () => {
  const use = (from, to, fromKm, toKm, driverKey) =>
    usage(LORRY, from, to, { driverKey }).map((it, i) => ({ ...it, odometerKm: [fromKm, toKm][i] }));
  const { unexplainedDistances } = correlate([
    ...use('4 06:00', '4 15:00', 1000, 1400, DRIVER),
    ...use('6 06:00', '6 15:00', 1437, 1800, OTHER),
  ]);

  expect(unexplainedDistances).toMatchObject([
    { startedAt: '2026-05-04T15:00:00Z', endedAt: '2026-05-06T06:00:00Z', distanceKm: 37 },
  ]);
});

it("does not call a workshop's card no card, and mentions time out of scope", () => {
  const drive = (cardInserted) =>
    activity('DRIVE', '4 06:00', '4 08:00', { ...UNIT, driverKey: undefined, attributes: { cardInserted } });
  const outOfScope = interval('OUT_OF_SCOPE', span('4 05:00', '4 09:00'), {
    ...UNIT,
    driverKey: undefined,
    eventDomain: 'SPECIFIC_CONDITION',
  });

  expect(brief(correlate(drive(true)).drivingWithoutCard)).toEqual(['UNIDENTIFIED_DRIVING 06:00-08:00']);
  expect(correlate([...drive(false), ...outOfScope]).drivingWithoutCard).toMatchObject([
    { kind: 'DRIVING_WITHOUT_CARD', explanation: expect.stringContaining('out of scope') },
  ]);
});

it('gives each of a crew their own driving, with no disagreement', () => {
  const turn = (from, to, driverKey, other) => [
    ...activity('DRIVE', from, to, { vehicleKey: LORRY, driverKey }),
    ...activity('AVAILABILITY', from, to, { vehicleKey: LORRY, driverKey: other, cardSlot: 'CO_DRIVER' }),
    ...usage(LORRY, '4 05:30', '4 09:00', { driverKey }),
  ];
  const named = BOX.map((it) => ({ ...it, driverKey: DRIVER }));
  const result = correlate([
    ...named,
    ...turn('4 06:00', '4 06:30', DRIVER, OTHER),
    ...turn('4 06:30', '4 08:00', OTHER, DRIVER),
  ]);

  expect(result.assignments.map((it) => [it.driverKey, it.driveSeconds])).toEqual([
    [DRIVER, 1800],
    [OTHER, 5400],
  ]);
  expect(result.disagreements).toEqual([]);
});

const RESTING = [
  ...usage(LORRY, '4 05:30', '4 09:00'),
  ...activity('BREAK_REST', '4 05:30', '4 09:00', { vehicleKey: LORRY }),
];

it.each([
  ['MOTION_MISMATCH 06:00-08:00', [...BOX, ...RESTING]],
  ['MOTION_MISMATCH 06:00-08:00', [...reportsOf(stagesOf([{ standMinutes: 300 }])), ...CARD]],
  ['ACTIVITY_MISMATCH 07:00-07:45', [...CARD, ...activity('BREAK_REST', '4 07:00', '4 07:45', UNIT)]],
  ['DRIVER_MISMATCH 06:00-08:00', [...CARD, ...BOX.map((it) => ({ ...it, driverKey: OTHER }))]],
  [
    'DRIVER_MISMATCH 06:00-08:00',
    [...CARD, ...usage(LORRY, '4 05:30', '4 09:00', { sourceKind: 'TELEMATICS', driverKey: OTHER })],
  ],
  [
    'DRIVER_MISMATCH 06:00-08:00',
    [...CARD, ...activity('DRIVE', '4 06:00', '4 08:00', { ...UNIT, driverKey: OTHER })],
  ],
  [
    'DISTANCE_MISMATCH 05:30-09:00',
    [...BOX, ...CARD.map((it, i) => ({ ...it, odometerKm: [1000, 1120][i] }))],
  ],
  [
    'ODOMETER_JUMP 08:29-08:30',
    [...CARD, ...BOX.map((it) => (it.occurredAtMs < at('4 08:30') ? it : { ...it, odometerKm: 50 }))],
  ],
])('finds the disagreement %s', (expected, events) => {
  expect(brief(correlate(events).disagreements)).toEqual([expected]);
});

it('finds nothing in a rest on a ferry', () => {
  const crossing = stagesOf([
    { standMinutes: 60 },
    { to: spot(60), kmh: 30, carried: true },
    { standMinutes: 120 },
  ]);

  expect(correlate([...reportsOf(crossing), ...RESTING]).totals).toMatchObject({
    disagreements: 0,
    distanceKm: 0,
  });
});

it('finds a driver in two vehicles at once, where it sees the whole fleet', () => {
  const events = [...CARD, ...usage('13:OTHER', '4 07:00', '4 08:00', { sourceKind: 'VEHICLE_UNIT' })];
  const { disagreements } = resultsOf(plan, events, { partitioning: { strategy: 'NONE' } }).ALL;

  expect(brief(disagreements)).toEqual(['VEHICLE_MISMATCH 07:00-08:00']);
});
