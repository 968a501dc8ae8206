import { ACTIVITY_TYPES, SOURCE_KINDS } from '@trimodal/events';
import { InvalidRequestError, MINUTE_MS, runPlan, tableHeader, tableRows } from '@trimodal/processing';
import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { activity, at, DRIVER, interval, position, span, usage } from '../test-events';
import { DriverWorkingTimeProcessingCore as PLAN } from './plan';

const MAY = span('1 00:00', '32 00:00');
const HOUR = 3600;
const OTHER = '13:OTHER000000000';
const UNIT = { sourceKind: 'VEHICLE_UNIT' } as const;
const TELEMATICS = { sourceKind: 'TELEMATICS', provider: 'YELLOWFOX' } as const;

const execute = (events, request = {}) => runPlan(PLAN, events.flat(), { period: MAY, ...request });
const resultOf = (events, request = {}, key = DRIVER) =>
  execute(events, request).partitionResults[key].result;
const clock = (time) => `${Number(time.slice(8, 10))} ${time.slice(11, 16)}`;
const times = (intervals) => intervals.map((it) => `${clock(it.startedAt)}-${clock(it.endedAt)}`);
const timeline = ({ activityIntervals }) =>
  times(activityIntervals).map((time, index) => `${activityIntervals[index].activityType} ${time}`);

describe('the timeline', () => {
  it('counts each activity, and the time without one as unknown', () => {
    const result = resultOf(
      [
        activity('DRIVE', '4 06:00', '4 08:00'),
        activity('WORK', '4 08:00', '4 09:00'),
        activity('AVAILABILITY', '4 10:00', '4 10:30'),
        activity('BREAK_REST', '4 10:30', '4 12:00'),
      ],
      { period: span('4 06:00', '4 12:00') },
    );

    expect(result.totals).toEqual({
      driveSeconds: 2 * HOUR,
      workSeconds: HOUR,
      availabilitySeconds: HOUR / 2,
      breakRestSeconds: 1.5 * HOUR,
      unknownSeconds: HOUR,
      workingSeconds: 3 * HOUR,
      operationSeconds: 3.5 * HOUR,
    });
    expect(times(result.unknownIntervals)).toEqual(['4 09:00-4 10:00']);
    expect(result.activityIntervals[0]).toMatchObject({
      startedAt: '2026-05-04T06:00:00Z',
      durationSeconds: 7200,
    });
  });

  it('lets card beat unit beat telematics, and shows what was suppressed', () => {
    const result = resultOf([
      activity('AVAILABILITY', '4 05:00', '4 11:00', TELEMATICS),
      activity('WORK', '4 06:00', '4 10:00', UNIT),
      activity('DRIVE', '4 07:00', '4 08:00'),
    ]);

    expect(timeline(result)).toEqual([
      'AVAILABILITY 4 05:00-4 06:00',
      'WORK 4 06:00-4 07:00',
      'DRIVE 4 07:00-4 08:00',
      'WORK 4 08:00-4 10:00',
      'AVAILABILITY 4 10:00-4 11:00',
    ]);
    expect(result.partitionDebug.suppressedIntervals).toContainEqual(
      expect.objectContaining({
        durationSeconds: HOUR,
        suppressed: expect.objectContaining(UNIT),
        kept: expect.objectContaining({ eventType: 'DRIVE' }),
        reason: 'BETTER_SOURCE_KIND',
      }),
    );
  });

  it('lets the download with the newer last record win, however its time is spelt', () => {
    const download = (downloadLastRecordAt) => ({ attributes: { downloadLastRecordAt } });

    expect(
      timeline(
        resultOf([
          activity('BREAK_REST', '4 06:00', '4 09:00', download('2026-05-10T01:00:00+02:00')),
          activity('WORK', '4 07:00', '4 08:00', download('2026-05-09T23:30:00Z')),
        ]),
      ),
    ).toEqual(['BREAK_REST 4 06:00-4 07:00', 'WORK 4 07:00-4 08:00', 'BREAK_REST 4 08:00-4 09:00']);
  });

  it('reads the higher revision of an event', () => {
    const events = [
      activity('DRIVE', '4 06:00', '4 07:00', { revision: 2 }),
      activity('DRIVE', '4 06:00', '4 09:00'),
    ];

    expect(resultOf(events).totals.driveSeconds).toBe(HOUR);
  });

  it('warns of unpaired and contradictory events, but not of the last activity of a card', () => {
    const { warnings, partitionResults, moduleResults } = execute([
      activity('DRIVE', '4 06:00', '4 07:00')[0],
      activity('WORK', '5 06:00', '5 07:00')[1],
      activity('WORK', '6 08:00', '6 07:00'),
      activity('WORK', '7 07:00', '7 07:00'),
      activity('DRIVE', '8 06:00', '8 08:00'),
      activity('WORK', '8 07:00', '8 09:00'),
      activity('BREAK_REST', '8 09:00', '8 10:00', { attributes: { open: true } })[0],
    ]);

    expect(warnings).toEqual([
      expect.stringMatching(/^12:12345678901234: DRIVE at 2026-05-04T06:00:00Z .* has no END/),
      expect.stringContaining('has no START'),
      expect.stringContaining('ends before it starts'),
      expect.stringContaining('for 3600 s from 2026-05-08T07:00:00Z; that time counts as DRIVE'),
    ]);
    expect(moduleResults['activity-timeline'].status).toBe('WARNING');
    expect(timeline(partitionResults[DRIVER].result)).toEqual([
      'DRIVE 8 06:00-8 08:00',
      'WORK 8 08:00-8 09:00',
    ]);
  });

  it('cuts days at local midnight, on the day the clocks change too', () => {
    const period = { startMs: Date.parse('2026-03-27T23:00Z'), endMs: Date.parse('2026-03-30T00:00Z') };
    const { days } = resultOf([interval('BREAK_REST', period)], {
      period,
      parameters: { timeZone: 'Europe/Vienna' },
    });

    expect(days.map((day) => [day.date, day.breakRestSeconds / HOUR])).toEqual([
      ['2026-03-28', 24],
      ['2026-03-29', 23],
      ['2026-03-30', 2],
    ]);
  });
});

describe('driving and rests', () => {
  const shift = (day, vehicleKey) => [
    usage(vehicleKey, `${day} 05:50`, `${day} 18:10`),
    activity('DRIVE', `${day} 06:00`, `${day} 18:00`),
  ];

  it('takes drives longer than the threshold, and interruptions of at least the minimum', () => {
    const result = resultOf([
      activity('DRIVE', '4 06:00', '4 06:03:01'),
      activity('DRIVE', '4 07:00', '4 07:03'),
      activity('DRIVE', '4 18:03:01', '4 19:00'),
      activity('DRIVE', '5 06:59:59', '5 08:00'),
    ]);

    expect(times(result.drivingIntervals)).toEqual(['4 06:00-4 06:03', '4 18:03-4 19:00', '5 06:59-5 08:00']);
    expect(result.drivingInterruptions.map((it) => it.durationSeconds)).toEqual([12 * HOUR, 12 * HOUR - 1]);
    expect(times(result.restCandidates)).toEqual(['4 06:03-4 18:03']);
  });

  it('takes a night with the card out and another vehicle after it for one at home', () => {
    const result = resultOf([
      ...shift(4, '12:A'),
      ...shift(5, '12:B'),
      position('12:A', '4 18:02', { latitude: 47, odometerKm: 500 }),
      position('12:B', '5 05:55', { latitude: 46, odometerKm: 90 }),
    ]);

    expect(times(result.cardAbsentIntervals)).toEqual(['4 18:10-5 05:50']);
    expect(result.restCandidates).toMatchObject([
      {
        vehicleKeyBefore: '12:A',
        vehicleKeyAfter: '12:B',
        vehicleChanged: true,
        cardOutShare: 700 / 720,
        atStart: { latitude: 47, longitude: 16, odometerKm: 500 },
        atEnd: { latitude: 46, longitude: 16, odometerKm: 90 },
        likelySpentAt: 'HOME',
      },
    ]);
  });

  it('joins a use that was cut at midnight and seen twice, and takes that night for one in the vehicle', () => {
    const result = resultOf([
      usage('12:A', '4 05:50', '4 23:59:59', { odometerKm: 100 }),
      usage('12:A', '5 00:00', '5 18:10', { odometerKm: 900 }),
      usage('12:A', '4 05:50', '5 18:10', UNIT),
      activity('DRIVE', '4 06:00', '4 18:00'),
      activity('DRIVE', '5 06:00', '5 18:00'),
    ]);

    expect(times(result.vehicleUsageIntervals)).toEqual(['4 05:50-5 18:10']);
    expect(result.vehicleUsageIntervals).toMatchObject([{ startOdometerKm: 100, endOdometerKm: 900 }]);
    expect(result.restCandidates).toMatchObject([{ cardOutShare: 0, likelySpentAt: 'VEHICLE' }]);
  });

  it('tells from the activities when the card was out, where no vehicle use is recorded', () => {
    const result = resultOf([
      activity('DRIVE', '4 06:00', '4 18:00'),
      activity('BREAK_REST', '4 18:00', '4 21:00'),
      activity('BREAK_REST', '4 21:00', '5 06:00', { attributes: { manualEntry: true } }),
      activity('DRIVE', '5 06:00', '5 18:00'),
    ]);

    expect(result.restCandidates).toMatchObject([{ cardOutShare: 0.75, likelySpentAt: 'HOME' }]);
  });

  it('judges a three-week rest and a drive by their whole length, wherever the period cuts them', () => {
    const events = [
      activity('DRIVE', '1 06:00', '1 07:00'),
      activity('BREAK_REST', '1 07:00', '22 07:00'),
      activity('DRIVE', '22 07:00', '22 08:00'),
    ];

    const atItsEnd = resultOf(events, { period: span('22 06:00', '22 07:01') });
    expect(atItsEnd.restCandidates).toMatchObject([
      { durationSeconds: HOUR, fullDurationSeconds: 21 * 24 * HOUR },
    ]);
    expect(times(atItsEnd.drivingIntervals)).toEqual(['22 07:00-22 07:01']);
    expect(times(atItsEnd.operatingTimePeriods)).toEqual(['22 07:00-22 07:01']);
    expect(resultOf(events, { period: span('10 00:00', '11 00:00') }).totals.breakRestSeconds).toBe(
      24 * HOUR,
    );
  });
});

describe('evidence', () => {
  const events = [
    usage('12:A', '4 06:00', '4 18:00'),
    ...['4 05:44:59', '4 05:45', '4 12:00', '4 18:15', '4 18:15:01'].map((time) => position('12:A', time)),
    position('12:B', '4 12:00'),
  ];

  it('attaches what a vehicle reported during its use, widened by the padding', () => {
    const result = resultOf(events);

    expect(result.partitionDebug.vehicleEvidenceDecisions.map((decision) => decision.reason)).toEqual([
      'OUTSIDE_VEHICLE_USAGE',
      'WITHIN_PADDING',
      'INSIDE_VEHICLE_USAGE',
      'WITHIN_PADDING',
      'OUTSIDE_VEHICLE_USAGE',
    ]);
    expect(result.attachedEvents).toHaveLength(3);
    expect(result.supportEvidence).toMatchObject(Array(3).fill({ attached: true, driverKey: DRIVER }));
    expect(
      resultOf(events, { partitioning: { vehicleEvidencePaddingMinutes: 0 } }).supportEvidence,
    ).toHaveLength(1);
    expect(resultOf(events, { partitioning: { attachVehicleEvidence: false } }).supportEvidence).toEqual([]);
  });

  it("never counts driving without a card as the driver's", () => {
    const cardless = activity('DRIVE', '4 18:00', '4 18:10', {
      ...UNIT,
      driverKey: undefined,
      vehicleKey: '12:A',
    });

    expect(resultOf([...events, cardless]).totals.driveSeconds).toBe(0);
  });

  it('counts what it changes and drops', () => {
    const result = resultOf([
      usage('12:A', '4 06:00', '4 18:00'),
      position('12:A', '4 07:00', { latitude: 0, longitude: 0 }),
      position('12:A', '4 08:00', { odometerKm: 0xffffff, country: 'at' }),
      position('12:A', '4 09:00', { odometerKm: 12 }),
      position('12:A', '4 09:00', { ...UNIT, latitude: 47 }),
    ]);

    expect(result.supportEvidenceNormalization).toEqual({
      inputEvents: 4,
      outputEvents: 2,
      changedEvents: 1,
      droppedEvents: 2,
      changes: { ODOMETER_REMOVED: 1, COUNTRY_UPPERCASED: 1 },
      drops: { NO_POSITION: 1, DUPLICATE: 1 },
    });
    expect(result.supportEvidence).toMatchObject([
      { country: 'AT', odometerKm: undefined },
      { sourceKind: 'VEHICLE_UNIT', latitude: 47, odometerKm: 12 },
    ]);
  });
});

describe('partitions', () => {
  const crew = [
    usage('12:A', '4 06:00', '4 10:00'),
    activity('DRIVE', '4 06:00', '4 10:00'),
    activity('WORK', '4 10:00', '4 11:00'),
    activity('DRIVE', '4 06:00', '4 10:30', { ...UNIT, driverKey: undefined, vehicleKey: '12:A' }),
    activity('AVAILABILITY', '4 06:00', '4 12:00', {
      driverKey: OTHER,
      vehicleKey: '12:A',
      cardSlot: 'CO_DRIVER',
    }),
  ];
  const keysOf = (request) => Object.keys(execute(crew, request).partitionResults);

  it('returns drivers who only shared a vehicle, and empty partitions, when all are asked for', () => {
    const driverKeys = [DRIVER, '1:NOBODY'];

    expect(keysOf({})).toEqual([DRIVER, OTHER]);
    expect(keysOf({ driverKeys })).toEqual([DRIVER]);
    expect(keysOf({ driverKeys, partitioning: { includeAllPartitions: true } })).toEqual([
      DRIVER,
      OTHER,
      '1:NOBODY',
    ]);
    expect(keysOf({ period: span('4 11:00', '5 00:00') })).toEqual([OTHER]);
  });

  it("gives a vehicle what its driver's seat did, once", () => {
    const result = resultOf(crew, { partitioning: { strategy: 'VEHICLE' } }, '12:A');

    expect(timeline(result)).toEqual(['DRIVE 4 06:00-4 10:30']);
    expect(result.activityIntervals[0].sourceKinds).toEqual(['DRIVER_CARD', 'VEHICLE_UNIT']);
  });

  it('keeps drivers apart, and sums them, in one partition of all', () => {
    const result = resultOf(crew, { partitioning: { strategy: 'NONE' } }, 'ALL');

    expect(result.totals).toMatchObject({ driveSeconds: 4 * HOUR, availabilitySeconds: 6 * HOUR });
    expect(result.activityIntervals.map((it) => it.driverKey)).toEqual([DRIVER, DRIVER, OTHER]);
  });

  it('sums the module results of the partitions', () => {
    const { moduleResults } = execute(crew);

    expect(Object.keys(moduleResults)).toEqual([
      'event-to-activity-intervals',
      'event-to-vehicle-usage-intervals',
      'activity-timeline',
      'vehicle-usage-merge',
      'vehicle-evidence-attachment',
      'support-evidence-normalization',
      'driving-derived-projections',
    ]);
    expect(moduleResults['activity-timeline']).toMatchObject({
      engine: 'TYPESCRIPT',
      status: 'SUCCESS',
      metadata: { partitions: 2, activities: 3 },
    });
  });
});

describe('the response', () => {
  const events = [activity('DRIVE', '4 06:00', '4 10:00')];
  const partsOf = (request) => {
    const response = execute(events, request);
    const partition = response.partitionResults[DRIVER];
    return {
      includeExecutionModuleResults: 'moduleResults' in response,
      includePartitionMetadata: 'metadata' in partition,
      includePartitionModuleResults: 'moduleResults' in partition,
      includeSupportEvidenceNormalization: 'supportEvidenceNormalization' in partition.result,
      includePartitionDebug: 'partitionDebug' in partition.result,
    };
  };

  it('leaves out exactly the part whose flag is false', () => {
    const all = partsOf({});

    expect(Object.values(all)).not.toContain(false);
    for (const flag of Object.keys(all)) {
      expect(partsOf({ parameters: { [flag]: false } })).toEqual({ ...all, [flag]: false });
    }
    expect(partsOf({ partitioning: { includeDebug: false } })).toEqual({
      ...all,
      includePartitionDebug: false,
    });
  });

  it('names every wrong field', () => {
    const request = {
      period: span('2 00:00', '1 00:00'),
      partitioning: { strategy: 'FLEET' },
      parameters: { timeZone: 'Mars/Base', mergeGapSeconds: '60', guardHours: 1 },
    };

    expect(() => execute(events, request)).toThrow(InvalidRequestError);
    expect(() => execute(events, request)).toThrow(
      /strategy must be one of DRIVER, VEHICLE, NONE.*timeZone must.*mergeGapSeconds must.*guardHours is unknown.*occurredTo must/,
    );
  });

  it('has the days as its main table', () => {
    const partition = execute(events, { period: span('4 00:00', '5 00:00') }).partitionResults[DRIVER];

    expect(tableHeader(PLAN).slice(0, 3)).toEqual(['partitionKey', 'date', 'driveSeconds']);
    expect(tableRows(PLAN, partition)).toEqual([
      [DRIVER, '2026-05-04', 14400, 0, 0, 0, 72000, 14400, 14400, undefined],
    ]);
  });
});

describe('on any events', () => {
  const minute = fc.integer({ min: -600, max: 3600 }).map((minutes) => at('4 00:00') + minutes * MINUTE_MS);
  const anyEvents = fc
    .array(
      fc.record({
        type: fc.constantFrom(...ACTIVITY_TYPES),
        startMs: minute,
        minutes: fc.integer({ min: -5, max: 900 }),
        sourceKind: fc.constantFrom(...SOURCE_KINDS),
        row: fc.nat(40),
        revision: fc.nat(1),
        kept: fc.constantFrom([0, 2], [0, 2], [0, 2], [0, 1], [1, 2]),
      }),
      { maxLength: 30, size: 'max' },
    )
    .map((drawn) =>
      drawn.flatMap(({ type, startMs, minutes, row, kept, ...fields }) =>
        interval(
          type,
          { startMs, endMs: startMs + minutes * MINUTE_MS },
          { ...fields, sourceRowId: `r${row}` },
        ).slice(...kept),
      ),
    );
  const period = span('4 00:00', '6 00:00');
  const run = (events, within = period) =>
    resultOf(events, { period: within, driverKeys: [DRIVER], partitioning: { includeAllPartitions: true } });

  it('fills the period exactly once', () => {
    return fc.assert(
      fc.property(anyEvents, (events) => {
        const { totals, days, activityIntervals, unknownIntervals } = run(events);
        const all = [...activityIntervals, ...unknownIntervals].sort((a, b) =>
          a.startedAt < b.startedAt ? -1 : 1,
        );

        expect(totals.operationSeconds + totals.breakRestSeconds + totals.unknownSeconds).toBe(48 * HOUR);
        expect(unknownIntervals.reduce((sum, it) => sum + it.durationSeconds, 0)).toBe(totals.unknownSeconds);
        expect(days[0].driveSeconds + days[1].driveSeconds).toBe(totals.driveSeconds);
        expect(all.every((it) => it.durationSeconds > 0)).toBe(true);
        expect(all.slice(1).map((it) => it.startedAt)).toEqual(all.slice(0, -1).map((it) => it.endedAt));
      }),
      SEEDED,
    );
  });

  it('is the same whatever their order and repetition', () => {
    const shuffled = anyEvents.chain((events) =>
      fc.tuple(
        fc.constant(events),
        fc.shuffledSubarray([...events, ...events], { minLength: 2 * events.length }),
      ),
    );
    const withoutCount = (result) => ({
      ...result,
      partitionDebug: result.partitionDebug.suppressedIntervals,
    });
    return fc.assert(
      fc.property(shuffled, ([events, again]) => {
        expect(withoutCount(run(again))).toEqual(withoutCount(run(events)));
      }),
      SEEDED,
    );
  });

  it('keeps every sum when the period is split in two', () => {
    const sums = (result) => [
      ...Object.values(result.totals),
      ...['drivingIntervals', 'drivingInterruptions', 'restCandidates', 'operatingTimePeriods'].map((list) =>
        result[list].reduce((sum, it) => sum + it.durationSeconds, 0),
      ),
    ];
    return fc.assert(
      fc.property(anyEvents, fc.integer({ min: 1, max: 48 * 60 - 1 }), (events, minutes) => {
        const cutMs = period.startMs + minutes * MINUTE_MS;
        const first = sums(run(events, { ...period, endMs: cutMs }));
        const second = sums(run(events, { ...period, startMs: cutMs }));

        expect(first.map((value, index) => value + second[index])).toEqual(sums(run(events)));
      }),
      SEEDED,
    );
  });
});
