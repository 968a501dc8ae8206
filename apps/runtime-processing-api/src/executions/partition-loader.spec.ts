import { ACTIVITY_TYPES } from '@trimodal/events';
import { DriverWorkingTimeProcessingCore as plan } from '@trimodal/plans';
import { HOUR_MS, MINUTE_MS, prepareExecution, runPartition } from '@trimodal/processing';
import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { answers, eventsOf, recordOf } from '../sources/source';
import { needsOf, PartitionLoader } from './partition-loader';

const DRIVER = '12:12345678901234';

/** One interval after another, from time 0. */
function recordsOf(eventDomain, steps) {
  let atMs = 0;
  return steps.map(({ eventType, hours, gapMinutes }, row) => {
    const start = {
      provider: 'TACHOGRAPH',
      sourceFamily: 'TACHOGRAPH_DB',
      sourceKind: 'DRIVER_CARD',
      extractionCode: eventDomain,
      sourceRowId: `${row}`,
      eventDomain,
      eventType,
      lifecycle: 'START',
      occurredAtMs: atMs + gapMinutes * MINUTE_MS,
      driverKey: DRIVER,
      vehicleKey: '13:LORRY',
    };
    atMs = start.occurredAtMs + hours * HOUR_MS;
    return recordOf(start, { ...start, lifecycle: 'END', occurredAtMs: atMs });
  });
}

const steps = (eventType) =>
  fc.array(
    fc.record({
      eventType,
      hours: fc.integer({ min: 1, max: 100 }),
      gapMinutes: fc.constantFrom(0, 0, 0, 1, 1, 2),
    }),
    { minLength: 10, maxLength: 40 },
  );
const mostlyRest = fc.constantFrom(...ACTIVITY_TYPES, ...Array(8).fill('BREAK_REST'));

it('loads each event once, and enough to give the intervals that all events would', async () => {
  const hour = fc.integer({ min: 1, max: 500 });
  await fc.assert(
    fc.asyncProperty(
      steps(mostlyRest),
      steps(fc.constant('CARD_IN_VEHICLE')),
      hour,
      hour,
      async (activities, uses, from, length) => {
        const records = [...recordsOf('DRIVER_ACTIVITY', activities), ...recordsOf('VEHICLE_USAGE', uses)];
        const period = { startMs: from * HOUR_MS, endMs: (from + length) * HOUR_MS };
        const execution = prepareExecution(plan, { period, partitioning: { includeAllPartitions: true } });
        const job = { execution, subjects: { driverKeys: [], vehicleKeys: [], expandVehicleEvents: true } };
        const source = { load: async (query) => records.filter((record) => answers(record, query)) };

        const partition = await new PartitionLoader(source, job, needsOf(plan, job), Infinity).load(DRIVER);

        const [ours, whole] = [partition.events, eventsOf(records)].map((events) => {
          const { totals, activityIntervals, vehicleUsageIntervals } = runPartition(
            plan,
            { key: DRIVER, events },
            execution,
          ).partitionResult.result;
          return { totals, activityIntervals, vehicleUsageIntervals };
        });
        expect(ours).toEqual(whole);
        expect(new Set(partition.events).size).toBe(partition.events.length);
      },
    ),
    SEEDED,
  );
});
