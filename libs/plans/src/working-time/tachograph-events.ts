import { contains, groupBy, overlaps, type PartitionContext } from '@trimodal/processing';
import { sourceRowsOf } from '../pairing/source-rows';
import { presentInterval } from './present-interval';
import type { TachographEventDto } from './result';

/** The EPL pairing would lose those that take no time or have no end, as many do. */
export function presentTachographEvents({
  events,
  partitioning,
  period,
}: PartitionContext): TachographEventDto[] {
  const ofOneDriver = partitioning.strategy === 'DRIVER';
  const own = events.filter(
    (event) => event.eventDomain === 'TACHOGRAPH_EVENT' && (!ofOneDriver || event.driverKey !== undefined),
  );
  const recorded = sourceRowsOf(own).flatMap((row) => {
    const start = row.find((event) => event.lifecycle === 'START');
    return start ? { start, end: row.find((event) => event.lifecycle === 'END') } : [];
  });
  // A card and its vehicle unit record the same event.
  const sightings = groupBy(recorded, ({ start }) =>
    [start.eventType, start.occurredAtMs, start.vehicleKey ?? start.driverKey].join(),
  );

  return [...sightings.values()]
    .map((same) => same.find(({ end }) => end) ?? same[0])
    .sort((a, b) => a.start.occurredAtMs - b.start.occurredAtMs)
    .flatMap(({ start, end }) => {
      const startMs = start.occurredAtMs;
      const span = { startMs, endMs: Math.max(startMs, end?.occurredAtMs ?? startMs) };
      if (!contains(period, startMs) && !overlaps(span, period)) return [];
      return presentInterval(span, period, {
        eventType: start.eventType,
        driverKey: ofOneDriver ? undefined : start.driverKey,
        vehicleKey: start.vehicleKey,
        maxSpeedKmh: start.attributes?.speedKmh ?? undefined,
        open: end ? undefined : true,
      });
    });
}
