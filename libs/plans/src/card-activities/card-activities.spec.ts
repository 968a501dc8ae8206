import { activity, span } from '../test-events';
import { cardActivities } from './card-activities';

const HOUR = 3600;
const evaluate = (events, parameters = {}, period = span('4 00:00', '6 00:00')) =>
  cardActivities(events.flat(), { period, parameters });
const lengths = (intervals) => intervals.map((interval) => interval.durationSeconds);

it.each([
  ['4 07:01:00', [2 * HOUR]],
  ['4 07:01:01', [HOUR, HOUR - 61]],
])('merges over a gap of at most a minute: the second drive starts at %s', (start, expected) => {
  const events = [activity('DRIVE', '4 06:00', '4 07:00'), activity('DRIVE', start, '4 08:00')];

  expect(lengths(evaluate(events).activities)).toEqual(expected);
});

it.each([
  ['4 06:03:00', '2026-05-04T07:00:00Z', []],
  ['4 06:03:01', '2026-05-04T06:00:00Z', [HOUR - 181]],
])('departs with the first drive longer than three minutes: one ends at %s', (end, departureAt, gaps) => {
  const events = [activity('DRIVE', '4 06:00', end), activity('DRIVE', '4 07:00', '4 08:00')];
  const evaluation = evaluate(events).drivingTimeInterruptionEvaluation;

  expect(evaluation).toMatchObject({ departureAt, arrivalAt: '2026-05-04T08:00:00Z' });
  expect(lengths(evaluation.interruptions)).toEqual(gaps);
});

it.each([
  ['4 15:00:00', [10 * HOUR]],
  ['4 15:00:01', [2 * HOUR, HOUR - 1]],
])('splits at a rest longer than seven hours: it ends at %s', (end, expected) => {
  const events = [
    activity('DRIVE', '4 06:00', '4 08:00'),
    activity('BREAK_REST', '4 08:00', end),
    activity('DRIVE', end, '4 16:00'),
  ];

  expect(lengths(evaluate(events).operatingTimePeriods)).toEqual(expected);
});

it('gives each operating period its own figures, and the whole period those of all', () => {
  const result = evaluate([
    activity('WORK', '4 05:00', '4 06:00'),
    activity('DRIVE', '4 06:00', '4 08:00'),
    activity('BREAK_REST', '4 08:00', '4 09:00'),
    activity('DRIVE', '4 09:00', '4 10:00'),
    activity('BREAK_REST', '4 10:00', '5 06:00'),
    activity('AVAILABILITY', '5 06:00', '5 06:30'),
    activity('DRIVE', '5 06:30', '5 07:30'),
  ]);

  expect(result.operatingTimePeriods).toMatchObject([
    {
      sequenceNumber: 1,
      startedAt: '2026-05-04T05:00:00Z',
      endedAt: '2026-05-04T10:00:00Z',
      activities: { length: 4 },
      workingOperationTimes: { workingSeconds: 4 * HOUR, breakRestSeconds: HOUR, unknownSeconds: 0 },
      drivingTimeInterruptionEvaluation: { interruptions: [{ durationSeconds: HOUR }] },
      restBefore: undefined,
      restAfter: { durationSeconds: 20 * HOUR },
    },
    { sequenceNumber: 2, drivingTimeInterruptionEvaluation: { interruptions: [] }, restAfter: undefined },
  ]);
  expect(lengths(result.drivingTimeInterruptionEvaluation.interruptions)).toEqual([HOUR, 20.5 * HOUR]);
  expect(result.workResultPerDriver).toMatchObject({
    workingSeconds: 5 * HOUR,
    operationSeconds: 5.5 * HOUR,
  });
  expect(result.workingOperationTimesPerEmployee).toEqual(result.workResultPerDriver);
});

describe("a long rest across the period's edge", () => {
  const events = [
    activity('BREAK_REST', '3 18:00', '3 23:00'),
    activity('BREAK_REST', '3 23:00', '4 02:00'),
    activity('DRIVE', '4 02:00', '4 03:00'),
  ];

  it('is merged first, splits by its full length, and is clipped last', () => {
    const result = evaluate(events);

    expect(lengths(result.activities)).toEqual([2 * HOUR, HOUR]);
    expect(result.operatingTimePeriods).toMatchObject([
      { startedAt: '2026-05-04T02:00:00Z', restBefore: { durationSeconds: 8 * HOUR } },
    ]);
    expect(result.raw).toHaveLength(6);
  });

  it('is as long as the guard window shows it', () => {
    expect(evaluate(events, { guardHours: 0 }).operatingTimePeriods).toMatchObject([
      { startedAt: '2026-05-04T00:00:00Z' },
    ]);
  });
});

it('reads only card activities, and answers without any', () => {
  const result = evaluate([activity('DRIVE', '4 06:00', '4 07:00', { sourceKind: 'VEHICLE_UNIT' })]);

  expect(result).toMatchObject({
    raw: [],
    activities: [],
    drivingTimeInterruptionEvaluation: { departureAt: null, arrivalAt: null, interruptions: [] },
    workResultPerDriver: { unknownSeconds: 48 * HOUR },
  });
});

it('names a wrong parameter', () => {
  expect(() => evaluate([], { guardHours: -1 })).toThrow(/^guardHours must be a number from 0/);
});
