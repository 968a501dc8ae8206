import { byStart, groupBy, MINUTE_MS, type Module, numberParameter, overlaps } from '@trimodal/processing';
import { byVehicle, type Vehicle, vehicleMovement } from '../movement/modules';
import { conditionIntervals, timesOf } from '../pairing/condition-intervals';
import { vehicleUsageMerge } from '../vehicle-usage/modules';
import { disagreementsOf } from './disagreements';
import type { Finding } from './finding';
import { drivingWithoutCard, unexplainedDistances } from './unaccounted';

const TOLERANCE_MINUTES = numberParameter(
  {
    name: 'toleranceMinutes',
    default: 5,
    description: 'Sources may disagree for this long without a finding.',
  },
  { min: 0, max: 24 * 60 },
);

const TOLERANCE_KM = numberParameter(
  { name: 'toleranceKm', default: 1, description: 'This many kilometres need no explanation.' },
  { min: 0, max: 10_000 },
);

/** One vehicle's findings that overlap the period, in time order. */
export interface Correlation {
  vehicle: Vehicle;
  drivingWithoutCard: Finding[];
  unexplainedDistances: Finding[];
  disagreements: Finding[];
}

export const driverVehicleCorrelation: Module<Correlation[]> = {
  key: 'driver-vehicle-correlation',
  engine: 'TYPESCRIPT',
  description: "Finds driving and kilometres that are nobody's, and where the sources disagree.",
  parameters: [TOLERANCE_MINUTES, TOLERANCE_KM],
  needs: [vehicleMovement, conditionIntervals],
  run(context) {
    const tolerance = {
      ms: context.parameter(TOLERANCE_MINUTES) * MINUTE_MS,
      km: context.parameter(TOLERANCE_KM),
    };
    const conditionsOf = byVehicle(context.outputOf(conditionIntervals));
    const elsewhere = groupBy(
      context
        .outputOf(vehicleUsageMerge)
        .suppressed.filter(
          ({ loser, winner }) => winner.vehicleKey !== null && loser.vehicleKey !== winner.vehicleKey,
        ),
      ({ loser }) => loser.vehicleKey,
    );
    const withUnknownCard = new Set(
      context.events
        .filter((event) => event.driverKey === undefined && event.attributes?.cardInserted === true)
        .map((event) => event.sourceRowId),
    );
    const shown = (findings: Finding[]): Finding[] => {
      const inPeriod = findings.filter((finding) => overlaps(finding, context.period)).sort(byStart);
      context.count('findings', inPeriod.length);
      return inPeriod;
    };

    return context.outputOf(vehicleMovement).map((vehicle) => {
      const conditions = conditionsOf.get(vehicle.vehicleKey) ?? [];
      const ferries = timesOf('FERRY_TRAIN', conditions);
      return {
        vehicle,
        drivingWithoutCard: shown(drivingWithoutCard(vehicle, conditions, withUnknownCard, tolerance)),
        unexplainedDistances: shown(unexplainedDistances(vehicle, tolerance)),
        disagreements: shown(
          disagreementsOf(vehicle, ferries, elsewhere.get(vehicle.vehicleKey) ?? [], tolerance),
        ),
      };
    });
  },
};
