import { EVIDENCE_DOMAINS } from '@trimodal/events';
import { compareText, DAY_MS, groupBy, type Module, type PlanInput } from '@trimodal/processing';
import type { SupportEvidence } from '../evidence/evidence';
import { supportEvidenceNormalization, vehicleEvidenceAttachment } from '../evidence/modules';
import { activityIntervals, inDriverSeat } from '../timeline/modules';
import { applyPrecedence } from '../timeline/precedence';
import type { ActivityInterval, Suppressed } from '../timeline/timeline';
import { vehicleUsageIntervals, vehicleUsageMerge } from '../vehicle-usage/modules';
import type { VehicleUsage, VehicleUsageInterval } from '../vehicle-usage/vehicle-usage';
import { type Crew, crewOf } from './crew';
import { type Device, deviceOf } from './device';
import { type Journey, journeyOf, type Sources } from './journey';
import { MOVEMENT_PARAMETERS, thresholdsOf } from './parameters';
import type { Reading } from './track';

/** All that is known of one vehicle, over all that was loaded. */
export interface Vehicle extends Sources, Journey {
  vehicleKey: string;
  evidence: SupportEvidence[];
  usages: VehicleUsage[];
  /** The activities that lost their time in `seat` to a better source. */
  overruled: Suppressed<ActivityInterval>[];
  crew: Crew;
}

export const vehicleMovement: Module<Vehicle[]> = {
  key: 'vehicle-movement',
  engine: 'TYPESCRIPT',
  description: 'Cleans the readings of each vehicle, and divides its time into trips, stops and gaps.',
  parameters: MOVEMENT_PARAMETERS,
  needs: [activityIntervals, vehicleUsageIntervals, vehicleUsageMerge, supportEvidenceNormalization],
  run(context) {
    const thresholds = thresholdsOf(context);
    const evidenceOf = byVehicle(context.outputOf(supportEvidenceNormalization).evidence);
    const activitiesOf = byVehicle(inDriverSeat(context));
    const usagesOf = byVehicle(context.outputOf(vehicleUsageMerge).usages);
    const insertionsOf = byVehicle(context.outputOf(vehicleUsageIntervals));
    const keys = new Set([...evidenceOf.keys(), ...activitiesOf.keys(), ...insertionsOf.keys()]);

    return [...keys]
      .filter((key) => key !== undefined)
      .sort(compareText)
      .map((vehicleKey) => {
        const [evidence, usages] = [evidenceOf.get(vehicleKey) ?? [], usagesOf.get(vehicleKey) ?? []];
        const { pieces: seat, suppressed: overruled } = applyPrecedence(activitiesOf.get(vehicleKey) ?? []);
        const device = (isTelematics: boolean): Device => {
          const isOwn = (it: { sourceKind: string }): boolean =>
            (it.sourceKind === 'TELEMATICS') === isTelematics;
          const atCards = (insertionsOf.get(vehicleKey) ?? []).filter(isOwn).flatMap(odometerAtEnds);
          const readings = [...evidence.filter(isOwn), ...atCards].sort((a, b) => a.atMs - b.atMs);
          return deviceOf(readings, thresholds);
        };
        const sources = { telematics: device(true), tachograph: device(false), seat };
        const journey = journeyOf(sources, thresholds);
        context.count('vehicles', 1);
        context.count('rejectedReadings', sources.telematics.rejected + sources.tachograph.rejected);
        return {
          vehicleKey,
          evidence,
          usages,
          overruled,
          crew: crewOf(usages, seat, evidence),
          ...sources,
          ...journey,
        };
      });
  },
};

/** What a plan lists to have `vehicleMovement`. */
export const MOVEMENT_MODULES: readonly Module[] = [
  activityIntervals,
  vehicleUsageIntervals,
  vehicleUsageMerge,
  vehicleEvidenceAttachment,
  supportEvidenceNormalization,
  vehicleMovement,
];

export const MOVEMENT_INPUT: PlanInput = {
  domains: ['DRIVER_ACTIVITY', 'VEHICLE_USAGE', ...EVIDENCE_DOMAINS],
  // Enough to find both ends of a long weekend's stop.
  beforeMs: 4 * DAY_MS,
  afterMs: 4 * DAY_MS,
};

export function byVehicle<T extends { vehicleKey?: string | null }>(
  items: readonly T[],
): Map<string | undefined, T[]> {
  return groupBy(items, (item) => item.vehicleKey ?? undefined);
}

function odometerAtEnds({ startMs, endMs, startOdometerKm, endOdometerKm }: VehicleUsageInterval): Reading[] {
  return [
    { atMs: startMs, odometerKm: startOdometerKm ?? undefined },
    { atMs: endMs, odometerKm: endOdometerKm ?? undefined },
  ];
}
