import { EVENT_DOMAINS, SOURCE_KINDS } from '@trimodal/events';
import {
  clip,
  compareText,
  DAY_MS,
  lengthMs,
  overlapMs,
  overlapping,
  overlaps,
  type Plan,
  SECOND_MS,
  type Span,
} from '@trimodal/processing';
import type { Assignment } from '../movement/crew';
import { distanceOver, roundKm } from '../movement/distance';
import { MOVEMENT_MODULES, type Vehicle } from '../movement/modules';
import { conditionIntervals } from '../pairing/condition-intervals';
import { sumOf } from '../lists';
import { ALL_TIME, timeInside, totalMs, within, without } from '../timeline/spans';
import { presentInterval } from '../working-time/present-interval';
import type { Finding } from './finding';
import { type Correlation, driverVehicleCorrelation } from './modules';
import type { CorrelationFinding, DriverAssignment, DriverVehicleCorrelationResult } from './result';

/** Enough to find the last driver and the next of a vehicle that stands for a week. */
const MARGIN_MS = 8 * DAY_MS;

export const driverVehicleCorrelationPlan: Plan<DriverVehicleCorrelationResult> = {
  key: 'mixed-driver-vehicle-correlation-v1',
  aliases: [],
  description:
    'Who drove which vehicle when, driving without a card, unexplained kilometres and disagreements between sources.',
  strategies: ['VEHICLE', 'NONE'],
  input: { domains: EVENT_DOMAINS, beforeMs: MARGIN_MS, afterMs: MARGIN_MS },
  modules: [...MOVEMENT_MODULES, conditionIntervals, driverVehicleCorrelation],

  result(context) {
    const { period } = context;
    const all = context.outputOf(driverVehicleCorrelation);
    const listed = (list: Exclude<keyof Correlation, 'vehicle'>): CorrelationFinding[] =>
      all.flatMap((it) => it[list].map((finding) => presentFinding(finding, it.vehicle)));
    const secondsOf = (kind: Finding['kind']): number =>
      sumOf(
        all.flatMap((it) => it.drivingWithoutCard),
        (it) => (it.kind === kind ? overlapMs(it, period) : 0),
      ) / SECOND_MS;
    const assignments = all.flatMap(({ vehicle }) =>
      vehicle.crew.assignments
        .filter((it) => overlaps(it, period))
        .map((it) => presentAssignment(it, vehicle, period)),
    );
    const disagreements = listed('disagreements');
    return {
      totals: {
        drivers: new Set(assignments.map((assignment) => assignment.driverKey)).size,
        distanceKm: roundKm(sumOf(all, ({ vehicle }) => drivenKm(vehicle, period))),
        unexplainedKm: roundKm(
          sumOf(all, (it) =>
            sumOf(it.unexplainedDistances, (finding) => kmInside(finding, it.vehicle, period)),
          ),
        ),
        drivingWithoutCardSeconds: secondsOf('DRIVING_WITHOUT_CARD'),
        unidentifiedDrivingSeconds: secondsOf('UNIDENTIFIED_DRIVING'),
        disagreements: disagreements.length,
      },
      assignments,
      drivingWithoutCard: listed('drivingWithoutCard'),
      unexplainedDistances: listed('unexplainedDistances'),
      disagreements,
    };
  },

  table: {
    columns: [
      'vehicleKey',
      'kind',
      'startedAt',
      'endedAt',
      'durationSeconds',
      'driverKeys',
      'driveSeconds',
      'distanceKm',
      'explanation',
    ],
    rows: (result) =>
      [
        ...result.assignments.map((it) => ({ ...it, kind: 'ASSIGNMENT', driverKeys: [it.driverKey] })),
        ...result.drivingWithoutCard,
        ...result.unexplainedDistances,
        ...result.disagreements,
      ]
        .sort((a, b) => compareText(a.vehicleKey, b.vehicleKey) || compareText(a.startedAt, b.startedAt))
        .map((row) => ({ ...row, driverKeys: row.driverKeys.join(' ') })),
  },
};

function drivenKm(vehicle: Vehicle, span: Span): number {
  return sumOf(overlapping(vehicle.trips, span), (trip) =>
    trip.carried ? 0 : (distanceOver(vehicle, clip(trip, span), vehicle.moving)?.km ?? 0),
  );
}

/** The period's share is that of the time on the move, or of all the time where that is not known. */
function kmInside(finding: Finding, { moving }: Vehicle, period: Span): number {
  const movingMs = timeInside(moving, finding);
  const share =
    movingMs > 0
      ? timeInside(moving, clip(finding, period)) / movingMs
      : overlapMs(finding, period) / lengthMs(finding);
  return (finding.km ?? 0) * share;
}

function presentAssignment(assignment: Assignment, vehicle: Vehicle, period: Span): DriverAssignment {
  const { driverKey, claims } = assignment;
  const inside = clip<Span>(assignment, period);
  const seat = within(overlapping(vehicle.seat, inside), [inside]);
  const recorded = seat.filter(
    (it) => it.activityType === 'DRIVE' && (it.driverKey ?? driverKey) === driverKey,
  );
  const seen = within(without([inside], seat), vehicle.moving);
  const isMeasured = distanceOver(vehicle, inside, vehicle.moving) !== undefined;
  return presentInterval(assignment, period, {
    vehicleKey: vehicle.vehicleKey,
    driverKey,
    sourceKinds: SOURCE_KINDS.filter((kind) => claims.some((claim) => claim.sourceKind === kind)),
    driveSeconds: (totalMs(recorded) + totalMs(seen)) / SECOND_MS,
    distanceKm: isMeasured ? roundKm(drivenKm(vehicle, inside)) : undefined,
  });
}

function presentFinding(finding: Finding, vehicle: Vehicle): CorrelationFinding {
  return presentInterval(finding, ALL_TIME, {
    vehicleKey: vehicle.vehicleKey,
    kind: finding.kind,
    distanceKm: finding.km && roundKm(finding.km),
    driverKeys: finding.driverKeys ?? vehicle.crew.driversIn(finding),
    explanation: finding.explanation,
  });
}
