import type { RuntimeEvent } from '@trimodal/events';
import { formatInstant, type Span, touches } from '@trimodal/processing';
import { spanOfEvents } from '../timeline/spans';
import type { SourceInterval } from '../timeline/timeline';
import { sourceRowsOf } from './source-rows';

/**
 * A warning for each source row that gave no interval. Only rows that touch the period are reported,
 * since further out it may be the loading that cut a pair in two.
 */
export function explainUnpaired(
  events: readonly RuntimeEvent[],
  intervals: readonly SourceInterval[],
  period: Span,
): string[] {
  return sourceRowsOf(suspects(events, intervals))
    .filter((row) => touches(spanOfEvents(row), period))
    .flatMap((row) => explain(row) ?? []);
}

/** The events whose row id the intervals do not account for. Counting spares building an identity for each event. */
function suspects(events: readonly RuntimeEvent[], intervals: readonly SourceInterval[]): RuntimeEvent[] {
  if (events.length === 2 * intervals.length) return [];
  const balance = new Map<string, number>();
  for (const { sourceRowId } of events) balance.set(sourceRowId, (balance.get(sourceRowId) ?? 0) + 1);
  for (const { sourceRowId } of intervals) balance.set(sourceRowId, (balance.get(sourceRowId) ?? 0) - 2);
  return events.filter(({ sourceRowId }) => balance.get(sourceRowId) !== 0);
}

function explain(row: RuntimeEvent[]): string | undefined {
  const start = row.find((event) => event.lifecycle === 'START');
  const end = row.find((event) => event.lifecycle === 'END');
  const { eventType, sourceKind, sourceRowId, occurredAtMs } = start ?? end ?? row[0];
  const warning = (fault: string): string =>
    `${eventType} at ${formatInstant(occurredAtMs)} (${sourceKind} row ${sourceRowId}) ${fault}, and is not counted`;

  if (!start) return warning('has no START');
  // Every card ends with an activity that was still going on, which is no fault.
  if (!end) return start.attributes?.open ? undefined : warning('has no END');
  if (end.occurredAtMs < start.occurredAtMs) return warning('ends before it starts');
  if (end.eventType !== eventType) return warning(`ends as ${end.eventType}`);
  const changesSlot = (end.cardSlot ?? 'DRIVER') !== (start.cardSlot ?? 'DRIVER');
  if (start.eventDomain === 'DRIVER_ACTIVITY' && changesSlot) return warning('ends in another card slot');
  // It lasted no time, or it is a sound row that shares its id with another source's.
  return undefined;
}
