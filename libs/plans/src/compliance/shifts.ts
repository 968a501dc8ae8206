import type { Span } from '@trimodal/processing';
import type { Rest } from './daily-rest';
import { type DriverRecord, firstDutyMs } from './record';

/** The time from one daily or weekly rest to the next: the "day" of the rules. */
export interface Shift extends Span {
  /** The last shift has none, and is empty if the record ends in a rest. */
  endedBy?: Rest;
}

export function shiftsOf(record: DriverRecord, rests: readonly Rest[]): Shift[] {
  const starts = [firstDutyMs(record), ...rests.map((rest) => rest.endMs)];
  return starts.map((startMs, i) => ({
    startMs,
    endMs: rests[i]?.startMs ?? record.endMs,
    endedBy: rests[i],
  }));
}
