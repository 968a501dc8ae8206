import type { RuntimeEvent } from '@trimodal/events';
import { groupBy } from '@trimodal/processing';

/** The events of each source row, in the order given. */
export function sourceRowsOf(events: readonly RuntimeEvent[]): RuntimeEvent[][] {
  const rows = groupBy(events, (event) =>
    [
      event.provider,
      event.sourceFamily,
      event.sourceKind,
      event.extractionCode,
      event.driverKey ?? event.vehicleKey,
      event.sourceRowId,
    ].join('\0'),
  );
  return [...rows.values()];
}
