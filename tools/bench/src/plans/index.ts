import assert from 'node:assert';
import { createPlanRegistry, driverCompliancePlan, DriverWorkingTimeProcessingCore } from '@trimodal/plans';
import {
  DAY_MS,
  type Execution,
  partitionEvents,
  type Plan,
  prepareExecution,
  runPartition,
  tableRows,
} from '@trimodal/processing';
import { type Benchmark, compare, measureHere, median, type Options, type Sample } from '../harness';
import { fleetInput, type Input } from './fleet';

const DAYS = 31;

/** As the hub loads for it: with the plan's own margin before the period, and nothing after the last download. */
function loadedFor(plan: Plan, execution: Execution, { events, period }: Input): Input['events'] {
  const fromMs = Math.min(
    period.startMs - plan.input.beforeMs,
    plan.input.earliestMs?.(execution) ?? Infinity,
  );
  return events.filter(
    (event) => event.occurredAtMs >= fromMs && plan.input.domains.includes(event.eventDomain),
  );
}

/** What a worker does for each partition: runs the plan with its defaults, and writes the result as JSON. */
function contender(plan: Plan, input: Input): (items?: number) => Promise<Sample> {
  const execution = prepareExecution(plan, { period: input.period });
  const events = loadedFor(plan, execution, input);
  const partitions = partitionEvents(events, execution.partitioning);
  return async (items = events.length) => {
    let [rows, bytes] = [0, 0];
    const cost = await measureHere(() => {
      for (const partition of partitions) {
        const result = runPartition(plan, partition, execution)?.partitionResult;
        bytes += JSON.stringify(result ?? null).length;
        if (result && rows === 0) rows = tableRows(plan, result).length;
      }
    });
    assert(rows > 0, `${plan.key} found nothing`);
    return { items, ...cost, extra: { events: events.length, 'result MB': bytes / 1e6 } };
  };
}

async function complianceAgainstWorkingTime(historyDays: number, options: Options): Promise<void> {
  const drivers = Math.ceil(1000 * options.scale);
  const input = fleetInput(drivers, DAYS, false, historyDays);
  const [compliance, workingTime] = [driverCompliancePlan, DriverWorkingTimeProcessingCore].map((plan) =>
    contender(plan, input),
  );
  await compare(
    {
      job: `Compliance of ${drivers} drivers × ${DAYS} days, with ${historyDays} days of history`,
      unit: 'drivers',
      by: 'cpu',
      target: 0.67,
      ours: () => compliance(drivers),
      rivals: { [DriverWorkingTimeProcessingCore.key]: () => workingTime(drivers) },
    },
    options,
  );
}

/** A longer period makes each partition larger, and a larger fleet makes more of them, or a larger one of all. */
async function growth({ rounds, scale }: Options): Promise<void> {
  const drivers = Math.max(2, Math.ceil(3 * scale));
  const inputs = [
    fleetInput(drivers, DAYS, true),
    fleetInput(drivers, 10 * DAYS, true),
    fleetInput(10 * drivers, DAYS, true),
  ];
  const table: Record<string, object> = {};
  for (const plan of createPlanRegistry().plans) {
    const contenders = inputs.map((input) => contender(plan, input));
    const runs: number[][] = [];
    for (let round = 0; round <= rounds; round++) {
      const microseconds: number[] = [];
      for (const [i, run] of contenders.entries()) {
        // The small input is run ten times, so that each figure includes as much garbage collection.
        let [cpuSeconds, items] = [0, 0];
        for (let repeat = 0; repeat < (i === 0 ? 10 : 1); repeat++) {
          const sample = await run();
          [cpuSeconds, items] = [cpuSeconds + sample.cpuSeconds, items + sample.items];
        }
        microseconds.push((1e6 * cpuSeconds) / items);
      }
      if (round > 0) runs.push(microseconds);
    }
    const [base, longer, larger] = inputs.map((_, i) =>
      Number(median(runs.map((run) => run[i])).toPrecision(2)),
    );
    table[plan.key] = {
      [`${drivers} drivers × ${DAYS} days`]: base,
      '10× the days': longer,
      '10× the drivers': larger,
    };
  }
  console.log('\nCPU microseconds per event. The time is linear where the figures of a row are alike.');
  console.table(table);
}

export const benchmark: Benchmark = async (options) => {
  await complianceAgainstWorkingTime(0, options);
  await complianceAgainstWorkingTime(driverCompliancePlan.input.beforeMs / DAY_MS, options);
  await growth(options);
};
