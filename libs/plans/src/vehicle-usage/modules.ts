import { byStart, groupBy, MINUTE_MS, type Module } from '@trimodal/processing';
import { ESPER_FILES } from '../esper-files';
import { pairingModule } from '../pairing/pairing-module';
import { applyPrecedence } from '../timeline/precedence';
import { runsOf } from '../timeline/runs';
import type { VehicleUsage, VehicleUsageInterval, VehicleUsageOutput } from './vehicle-usage';

/** A card ends a day's record at 23:59 and starts the next at 00:00. */
const MAX_GAP_MS = MINUTE_MS;

export const vehicleUsageIntervals = pairingModule<VehicleUsageInterval>({
  key: 'event-to-vehicle-usage-intervals',
  description: 'Pairs the insertion of a card with its withdrawal.',
  domains: ['VEHICLE_USAGE'],
  file: ESPER_FILES.vehicleUsage,
  statement: 'driverVehicleUsageIntervals',
});

export const vehicleUsageMerge: Module<VehicleUsageOutput> = {
  key: 'vehicle-usage-merge',
  engine: 'TYPESCRIPT',
  description: 'Joins the pieces of one vehicle use, cut at midnight or seen by two sources.',
  needs: [vehicleUsageIntervals],
  run(context) {
    const ofDrivers = context.partitioning.strategy === 'DRIVER';
    const intervals = context
      .outputOf(vehicleUsageIntervals)
      .filter((interval) => !ofDrivers || interval.driverKey !== null);
    const byCard = groupBy(intervals, (it) => it.driverKey ?? `${it.vehicleKey} ${it.cardSlot}`);
    const resolved = [...byCard.values()].map((ofCard) => applyPrecedence(ofCard.map(withOdometerTimes)));
    const usages = resolved
      .flatMap(({ pieces }) => runsOf(pieces, MAX_GAP_MS, (a, b) => a.vehicleKey === b.vehicleKey))
      .map(usageOf)
      .sort(byStart);
    context.count('inputIntervals', intervals.length);
    context.count('usages', usages.length);
    return { usages, suppressed: resolved.flatMap(({ suppressed }) => suppressed) };
  },
};

/** Precedence may cut an interval, and its readings then no longer belong to its ends. */
type TimedInterval = VehicleUsageInterval & { startOdometerAtMs: number; endOdometerAtMs: number };

function withOdometerTimes(interval: VehicleUsageInterval): TimedInterval {
  return { ...interval, startOdometerAtMs: interval.startMs, endOdometerAtMs: interval.endMs };
}

function usageOf(pieces: TimedInterval[]): VehicleUsage {
  const first = pieces[0];
  const last = pieces[pieces.length - 1];
  return {
    driverKey: first.driverKey ?? undefined,
    vehicleKey: first.vehicleKey ?? undefined,
    startMs: first.startMs,
    endMs: last.endMs,
    startOdometerKm:
      first.startOdometerAtMs === first.startMs ? (first.startOdometerKm ?? undefined) : undefined,
    endOdometerKm: last.endOdometerAtMs === last.endMs ? (last.endOdometerKm ?? undefined) : undefined,
    pieces,
  };
}
