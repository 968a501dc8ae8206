import { hash } from 'node:crypto';
import type { Lifecycle, RuntimeEvent } from '@trimodal/events';

/** An event belongs to its driver, or else to its vehicle. The two kinds of key look alike, hence the mark. */
export function ownerKeyOf({
  driverKey,
  vehicleKey,
}: Pick<RuntimeEvent, 'driverKey' | 'vehicleKey'>): string {
  return driverKey ?? `v${vehicleKey}`;
}

/** A UUID of version 8, from a hash of the event's identity with this lifecycle. */
function idOf(tenantKey: string, event: RuntimeEvent, lifecycle: Lifecycle): string {
  const { provider, sourceFamily, sourceKind, extractionCode, sourceRowId } = event;
  const identity = [
    tenantKey,
    provider,
    sourceFamily,
    sourceKind,
    ownerKeyOf(event),
    extractionCode,
    sourceRowId,
  ];
  const hex = hash('sha256', JSON.stringify([...identity, lifecycle]));
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(12, 15)}-8${hex.slice(15, 18)}-${hex.slice(18, 30)}`;
}

export function eventIdOf(tenantKey: string, event: RuntimeEvent): string {
  return idOf(tenantKey, event, event.lifecycle);
}

/** Both ends of an interval are stored under the id of its START. */
export function recordIdOf(tenantKey: string, event: RuntimeEvent): string {
  return idOf(tenantKey, event, event.lifecycle === 'END' ? 'START' : event.lifecycle);
}
