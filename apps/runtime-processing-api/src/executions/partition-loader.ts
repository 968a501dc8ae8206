import { EVENT_DOMAINS, type RuntimeEvent } from '@trimodal/events';
import {
  MINUTE_MS,
  type Partition,
  partitionOf,
  type Plan,
  SECOND_MS,
  type Span,
  WHOLE_PARTITION_KEY,
  widened,
} from '@trimodal/processing';
import type { SubjectType } from '../requests/keys';
import { eventsOf, refuseTooManyEvents, type Source, type SourceRecord } from '../sources/source';
import type { ExecutionJob } from './job';
import { type Loaded, loadSubject, type Needs } from './load-subject';

export function needsOf({ input }: Plan, { execution }: ExecutionJob): Needs {
  const { period, parameters } = execution;
  const window = widened(period, input.beforeMs, input.afterMs);
  window.startMs = Math.min(window.startMs, input.earliestMs?.(execution) ?? Infinity);
  // The pieces of a vehicle use merge over a minute, whatever the parameter says.
  const mergeGapMs = Math.max(MINUTE_MS, Number(parameters.mergeGapSeconds ?? 0) * SECOND_MS);
  return {
    period,
    window,
    mergeGapMs,
    domains: input.domains,
    beforeMs: input.beforeMs,
    afterMs: input.afterMs,
  };
}

/** Finds an execution's partitions, and loads them one at a time. */
export class PartitionLoader {
  constructor(
    private readonly source: Source,
    private readonly job: ExecutionJob,
    private readonly needs: Needs,
    private readonly maxEvents: number,
  ) {}

  /** In order. Some may turn out to be empty. */
  async keys(): Promise<string[]> {
    const { strategy } = this.job.execution.partitioning;
    if (strategy === 'NONE') return [WHOLE_PARTITION_KEY];
    return this.selected(strategy === 'DRIVER' ? 'driver' : 'vehicle');
  }

  async load(key: string): Promise<Partition> {
    const { strategy } = this.job.execution.partitioning;
    if (strategy === 'VEHICLE') return this.vehicle(key);
    return { key, events: this.eventsOf(await (strategy === 'NONE' ? this.whole() : this.driver(key))) };
  }

  /** The selected vehicles' partitions, whatever the strategy. */
  async *vehicles(): AsyncGenerator<Partition> {
    for (const key of await this.selected('vehicle')) yield this.vehicle(key);
  }

  private eventsOf(records: readonly SourceRecord[]): RuntimeEvent[] {
    const events = eventsOf(records);
    refuseTooManyEvents(events.length, this.maxEvents);
    return events;
  }

  private async selected(type: SubjectType): Promise<string[]> {
    const { driverKeys, vehicleKeys, expandVehicleEvents } = this.job.subjects;
    if (driverKeys.length + vehicleKeys.length === 0) {
      return (await this.source.keys(type, this.needs.period)).sort();
    }
    const named = type === 'driver' ? driverKeys : vehicleKeys;
    if (named.length > 0 && !this.job.execution.partitioning.includeAllPartitions) return named.toSorted();

    const used =
      type === 'vehicle' || expandVehicleEvents ? await this.counterparts('driver', driverKeys) : [];
    const vehicles = [...new Set([...vehicleKeys, ...used])];
    if (type === 'vehicle') return vehicles.sort();
    return [...new Set([...driverKeys, ...(await this.counterparts('vehicle', vehicles))])].sort();
  }

  /** The vehicles that these drivers used in the period, or the drivers of these vehicles. */
  private async counterparts(of: SubjectType, keys: readonly string[]): Promise<string[]> {
    const found = new Set<string>();
    for (const key of keys) {
      const records = await this.source.load({ of, key, window: this.needs.period, domains: EVENT_DOMAINS });
      for (const other of keysIn(records, of === 'driver' ? 'vehicleKey' : 'driverKey')) found.add(other);
    }
    return [...found];
  }

  private async driver(key: string): Promise<SourceRecord[]> {
    const own = await loadSubject(this.source, 'driver', key, this.needs);
    return own.records.concat(await this.vehiclesOwn(this.vehiclesToExpand(own), own.window));
  }

  /** With its drivers' activities, of which those that name no vehicle may be this one's. */
  private async vehicle(key: string): Promise<Partition> {
    const { records, window } = await loadSubject(this.source, 'vehicle', key, this.needs);
    const domains = this.needs.domains.filter((domain) => domain === 'DRIVER_ACTIVITY');
    const found = [records];
    for (const driverKey of domains.length > 0 ? keysIn(records, 'driverKey') : []) {
      const activities = await this.source.load({ of: 'driver', key: driverKey, window, domains });
      found.push(activities.filter(({ event, otherEnd }) => !event.vehicleKey && !otherEnd?.vehicleKey));
    }
    return partitionOf(key, this.eventsOf(found.flat()), 'VEHICLE');
  }

  private async whole(): Promise<SourceRecord[]> {
    const { driverKeys, vehicleKeys } = this.job.subjects;
    const isEverybody = driverKeys.length + vehicleKeys.length === 0;
    const vehicles = new Set(
      isEverybody ? await this.source.keys('vehicle', this.needs.period) : vehicleKeys,
    );
    const found: SourceRecord[][] = [];
    let count = 0;
    for (const driverKey of await this.selected('driver')) {
      const own = await loadSubject(this.source, 'driver', driverKey, this.needs);
      refuseTooManyEvents((count += own.records.length), this.maxEvents);
      found.push(own.records);
      for (const vehicleKey of this.vehiclesToExpand(own)) vehicles.add(vehicleKey);
    }
    return found.flat().concat(await this.vehiclesOwn([...vehicles], this.needs.window));
  }

  private vehiclesToExpand({ records }: Loaded): string[] {
    const { vehicleKeys, expandVehicleEvents } = this.job.subjects;
    return keysIn(records, 'vehicleKey').filter((key) => expandVehicleEvents || vehicleKeys.includes(key));
  }

  /** What these vehicles recorded of no driver. */
  private async vehiclesOwn(keys: readonly string[], window: Span): Promise<SourceRecord[]> {
    let records: SourceRecord[] = [];
    for (const key of keys) {
      records = records.concat(
        await this.source.load({ of: 'vehicleOnly', key, window, domains: this.needs.domains }),
      );
      refuseTooManyEvents(records.length, this.maxEvents);
    }
    return records;
  }
}

function keysIn(records: readonly SourceRecord[], field: 'driverKey' | 'vehicleKey'): string[] {
  const keys = new Set<string | undefined>();
  for (const { event, otherEnd } of records) keys.add(event[field] ?? otherEnd?.[field]);
  return [...keys].filter((key) => key !== undefined);
}
