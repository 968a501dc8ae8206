import type { RuntimeEvent } from '@trimodal/events';
import { firstIndexWhere, groupBy, MINUTE_MS, type Partitioning } from '@trimodal/processing';
import type { VehicleUsage } from '../vehicle-usage/vehicle-usage';
import type { AttachmentDecision } from './evidence';

/** Decides, for each vehicle-only event, which use of its vehicle it belongs to. */
export function decideAttachments(
  events: readonly RuntimeEvent[],
  usages: readonly VehicleUsage[],
  { attachVehicleEvidence, vehicleEvidencePaddingMinutes }: Partitioning,
): AttachmentDecision[] {
  if (!attachVehicleEvidence) return events.map((event) => ({ event, reason: 'ATTACHMENT_DISABLED' }));

  const byVehicle = groupBy(usages, (usage) => usage.vehicleKey);
  const finders = new Map([...byVehicle].map(([vehicleKey, uses]) => [vehicleKey, nearestUsageFinder(uses)]));
  return events.map((event) => {
    const usage = finders.get(event.vehicleKey)?.(event.occurredAtMs);
    const awayMs = usage ? distanceMs(usage, event.occurredAtMs) : Infinity;
    if (awayMs > vehicleEvidencePaddingMinutes * MINUTE_MS) return { event, reason: 'OUTSIDE_VEHICLE_USAGE' };
    return { event, reason: awayMs === 0 ? 'INSIDE_VEHICLE_USAGE' : 'WITHIN_PADDING', usage };
  });
}

/** @param usages in the order of their starts. Those of a crew overlap. */
function nearestUsageFinder(usages: readonly VehicleUsage[]): (atMs: number) => VehicleUsage {
  // A use that lies within an earlier one is never nearer than that, and without them the ends are in order too.
  const outer: VehicleUsage[] = [];
  for (const usage of usages) if (usage.endMs > (outer.at(-1)?.endMs ?? -Infinity)) outer.push(usage);
  return (atMs) => {
    const index = firstIndexWhere(outer, (usage) => usage.endMs >= atMs);
    const before = outer[Math.max(index - 1, 0)];
    const after = outer[Math.min(index, outer.length - 1)];
    return distanceMs(before, atMs) <= distanceMs(after, atMs) ? before : after;
  };
}

function distanceMs(usage: VehicleUsage, atMs: number): number {
  return Math.max(0, usage.startMs - atMs, atMs - usage.endMs);
}
