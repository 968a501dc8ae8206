import type { RuntimeEvent } from '@trimodal/events';
import { groupBy } from './group-by';
import type { Partitioning, PartitioningStrategy } from './module';
import { contains, type Span } from './time';

/** The key of the one partition of strategy `NONE`. */
export const WHOLE_PARTITION_KEY = 'ALL';

export interface Partition {
  key: string;
  /** In any order, repeats allowed. */
  events: readonly RuntimeEvent[];
}

/** Whom the request asked for. Without keys, everybody. */
export interface Selection {
  driverKeys?: readonly string[];
  vehicleKeys?: readonly string[];
}

/** Splits events into partitions, in the order of their keys. */
export function partitionEvents(
  events: readonly RuntimeEvent[],
  { strategy, includeAllPartitions }: Partitioning,
  selection: Selection = {},
): Partition[] {
  if (strategy === 'NONE') {
    const wanted = includeAllPartitions ? events : withoutOtherDrivers(events, selection);
    return [{ key: WHOLE_PARTITION_KEY, events: wanted }];
  }
  const selected = (strategy === 'DRIVER' ? selection.driverKeys : selection.vehicleKeys) ?? [];
  const found = events.map((event) => ownerOf(event, strategy)).filter((key) => key !== undefined);
  const keys = selected.length > 0 && !includeAllPartitions ? selected : [...selected, ...found];
  const eventsOf = eventsByPartition(events, strategy);
  return [...new Set(keys)].sort().map((key) => ({ key, events: eventsOf(key) }));
}

/** One partition, out of events that were loaded for it and may include those of others. */
export function partitionOf(
  key: string,
  events: readonly RuntimeEvent[],
  strategy: PartitioningStrategy,
): Partition {
  return { key, events: strategy === 'NONE' ? events : eventsByPartition(events, strategy)(key) };
}

/** Whether nothing that the partition's own driver or vehicle did touches the period. */
export function isEmptyPartition(
  partition: Partition,
  strategy: PartitioningStrategy,
  period: Span,
): boolean {
  const isOwn = (event: RuntimeEvent): boolean => ownerOf(event, strategy) === partition.key;
  const isInside = ({ lifecycle, occurredAtMs }: RuntimeEvent): boolean =>
    contains(period, lifecycle === 'END' ? occurredAtMs - 1 : occurredAtMs);
  if (partition.events.some((event) => isInside(event) && isOwn(event))) return false;

  const own = partition.events.filter(isOwn);
  const startedBefore = new Set(
    own
      .filter((event) => event.lifecycle === 'START' && event.occurredAtMs < period.startMs)
      .map((event) => event.sourceRowId),
  );
  return !own.some(
    (event) =>
      event.lifecycle === 'END' && event.occurredAtMs > period.endMs && startedBefore.has(event.sourceRowId),
  );
}

function ownerOf(event: RuntimeEvent, strategy: PartitioningStrategy): string | undefined {
  if (strategy === 'NONE') return WHOLE_PARTITION_KEY;
  return strategy === 'DRIVER' ? event.driverKey : event.vehicleKey;
}

function withoutOtherDrivers(events: readonly RuntimeEvent[], selection: Selection): readonly RuntimeEvent[] {
  const selected = new Set(selection.driverKeys);
  if (selected.size === 0) return events;
  return events.filter(({ driverKey }) => driverKey === undefined || selected.has(driverKey));
}

/**
 * A partition holds its own events and those that modules may find to be its own: for a driver, the
 * vehicle-only events of their vehicles; for a vehicle, those activities of its drivers that name no vehicle.
 */
function eventsByPartition(
  events: readonly RuntimeEvent[],
  strategy: 'DRIVER' | 'VEHICLE',
): (key: string) => RuntimeEvent[] {
  const counterpartOf = (event: RuntimeEvent): string | undefined =>
    strategy === 'DRIVER' ? event.vehicleKey : event.driverKey;
  const byOwner = groupBy(events, (event) => ownerOf(event, strategy));
  const ownerless = (byOwner.get(undefined) ?? []).filter(
    (event) => strategy === 'DRIVER' || event.eventDomain === 'DRIVER_ACTIVITY',
  );
  const ownerlessByCounterpart = groupBy(ownerless, counterpartOf);
  return (key) => {
    const own = byOwner.get(key) ?? [];
    const counterparts = [...new Set(own.map(counterpartOf))].filter((other) => other !== undefined);
    return own.concat(...counterparts.map((other) => ownerlessByCounterpart.get(other) ?? []));
  };
}
