import { overlapMs, SECOND_MS } from '@trimodal/processing';
import type { FleetDriver } from '@trimodal/tachograph/generate';

/** How long a generated driver really drove in a period. */
export function trueDriveSeconds(
  driver: FleetDriver,
  period: { occurredFrom: string; occurredTo: string },
): number {
  const bounds = { startMs: Date.parse(period.occurredFrom), endMs: Date.parse(period.occurredTo) };
  return driver
    .timeline()
    .filter(({ activityType }) => activityType === 'DRIVE')
    .map(({ startedAt, endedAt }) =>
      overlapMs({ startMs: Date.parse(startedAt), endMs: Date.parse(endedAt) }, bounds),
    )
    .reduce((sum, ms) => sum + ms / SECOND_MS, 0);
}
