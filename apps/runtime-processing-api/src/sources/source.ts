import type { EventDomain, RuntimeEvent } from '@trimodal/events';
import { type Span, touches } from '@trimodal/processing';
import type { SubjectType } from '../requests/keys';
import { Refusal } from '../requests/refusal';

/** A snapshot, an interval with both its ends, or one end whose other is missing. */
export interface SourceRecord extends Span {
  event: RuntimeEvent;
  otherEnd?: RuntimeEvent;
}

export interface RecordQuery {
  /** `vehicleOnly` is what a vehicle recorded of no driver. */
  of: SubjectType | 'vehicleOnly';
  key: string;
  window: Span;
  domains: readonly EventDomain[];
}

/** Where events come from. It serves one tenant, and lives as long as one execution. */
export interface Source {
  /** Every driver or vehicle that may have records in the window. */
  keys(type: SubjectType, window: Span): Promise<string[]>;
  /** The records that touch the window, each whole. */
  load(query: RecordQuery): Promise<SourceRecord[]>;
}

export function recordOf(event: RuntimeEvent, otherEnd?: RuntimeEvent): SourceRecord {
  const [oneMs, otherMs] = [event.occurredAtMs, (otherEnd ?? event).occurredAtMs];
  return { startMs: Math.min(oneMs, otherMs), endMs: Math.max(oneMs, otherMs), event, otherEnd };
}

export function eventsOf(records: readonly SourceRecord[]): RuntimeEvent[] {
  const events: RuntimeEvent[] = [];
  for (const { event, otherEnd } of records) {
    events.push(event);
    if (otherEnd) events.push(otherEnd);
  }
  return events;
}

export function answers(record: SourceRecord, { of, key, window, domains }: RecordQuery): boolean {
  const { driverKey, vehicleKey, eventDomain } = record.event;
  const isWanted =
    of === 'driver' ? driverKey === key : vehicleKey === key && (of === 'vehicle' || !driverKey);
  return isWanted && touches(record, window) && domains.includes(eventDomain);
}

export function refuseTooManyEvents(count: number, limit: number): void {
  if (count <= limit) return;
  throw new Refusal(
    422,
    `One partition has more than ${limit} events (road.maxPartitionEvents). Choose a shorter period, or partition by driver or vehicle`,
  );
}
