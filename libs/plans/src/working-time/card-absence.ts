import { gapsIn, overlapping, type Span } from '@trimodal/processing';
import { ALL_TIME } from '../timeline/spans';
import type { Activity } from '../timeline/timeline';
import type { VehicleUsage } from '../vehicle-usage/vehicle-usage';

/**
 * The times between taking a card out and inserting it again.
 *
 * Where there is driving outside every vehicle use, uses are missing from the data. There the activities tell
 * instead: what was recorded, and not entered by hand, was recorded with the card in.
 */
export function cardAbsencesOf(usages: readonly VehicleUsage[], activities: readonly Activity[]): Span[] {
  return gapsIn(ALL_TIME, usages)
    .flatMap((gap) => {
      const recorded = overlapping(activities, gap)
        .flatMap((activity) => activity.pieces)
        .filter((piece) => !piece.manualEntry);
      const lacksUses = recorded.some(
        (piece) => piece.activityType === 'DRIVE' && piece.startMs >= gap.startMs && piece.endMs <= gap.endMs,
      );
      return lacksUses ? gapsIn(gap, recorded) : gap;
    })
    .filter((gap) => Number.isFinite(gap.startMs) && Number.isFinite(gap.endMs));
}
