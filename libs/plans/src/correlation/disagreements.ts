// Where the sources of one vehicle contradict each other.
import { byStart, groupBy, lengthMs, overlapping, type Span } from '@trimodal/processing';
import { duration } from '../calendar/words';
import { claimsInPositions, claimsOf, soloTimes } from '../movement/crew';
import { isReported } from '../movement/device';
import { odometerKmOver, roundKm } from '../movement/distance';
import type { Vehicle } from '../movement/modules';
import { ALL_TIME, joined, timeInside, within, without } from '../timeline/spans';
import type { Suppressed } from '../timeline/timeline';
import type { VehicleUsageInterval } from '../vehicle-usage/vehicle-usage';
import { type Finding, SOURCE_WORDS, type Tolerance } from './finding';

/** A tachograph may be 4% out in use, and a box's odometer is no better. */
const DISTANCE_TOLERANCE = 0.08;

export function disagreementsOf(
  vehicle: Vehicle,
  ferries: readonly Span[],
  elsewhere: readonly Suppressed<VehicleUsageInterval>[],
  tolerance: Tolerance,
): Finding[] {
  const lasting = [
    ...driverMismatches(vehicle),
    ...elsewhere.map(vehicleMismatch),
    ...activityMismatches(vehicle),
    ...motionMismatches(vehicle, ferries),
  ].filter((finding) => lengthMs(finding) > tolerance.ms);
  return [...lasting, ...distanceMismatches(vehicle, tolerance), ...odometerJumps(vehicle)];
}

/** A source names a driver who, by the better ones, was not aboard while somebody else drove. */
function driverMismatches({ crew, seat, usages, overruled, evidence, moving }: Vehicle): Finding[] {
  const claims = [
    ...claimsOf(overruled.map(({ loser, startMs, endMs }) => ({ ...loser, startMs, endMs }))),
    ...claimsOf(usages.flatMap(({ pieces }) => pieces)),
    ...claimsInPositions(evidence),
  ].sort(byStart);
  const aboard = groupBy(crew.assignments, (assignment) => assignment.driverKey);
  // The other of a crew is no contradiction, even if their card was not downloaded.
  const alone = seat.length > 0 ? joined(soloTimes(seat)) : crew.manned;
  const atTheWheel = overruled.filter(({ loser, winner }) =>
    [loser, winner].every((it) => it.activityType === 'DRIVE' && it.driverKey !== null),
  );
  const rivals = groupBy(
    atTheWheel.filter(({ loser, winner }) => loser.driverKey !== winner.driverKey),
    (it) => it.loser.driverKey,
  );

  return [...groupBy(claims, (claim) => claim.driverKey)].flatMap(([driverKey, own]) => {
    const notAboard = without(within(joined(own), alone), aboard.get(driverKey) ?? []);
    return joined([...notAboard, ...(rivals.get(driverKey) ?? [])].sort(byStart))
      .filter((span) => timeInside(moving, span) > 0)
      .map((span): Finding => {
        const others = crew.driversIn(span).filter((key) => key !== driverKey);
        return {
          ...span,
          kind: 'DRIVER_MISMATCH',
          driverKeys: [...others, driverKey],
          explanation: `The ${SOURCE_WORDS[own[0].sourceKind]} names ${driverKey} as the driver, but a better source names ${others.join(' and ')}.`,
        };
      });
  });
}

function vehicleMismatch({ startMs, endMs, loser, winner }: Suppressed<VehicleUsageInterval>): Finding {
  return {
    startMs,
    endMs,
    kind: 'VEHICLE_MISMATCH',
    driverKeys: loser.driverKey === null ? [] : [loser.driverKey],
    explanation: `The ${SOURCE_WORDS[loser.sourceKind]} has the driver in this vehicle, but the ${SOURCE_WORDS[winner.sourceKind]} has them in ${winner.vehicleKey}.`,
  };
}

function activityMismatches({ overruled }: Vehicle): Finding[] {
  const contradicted = overruled.filter(
    ({ loser, winner }) =>
      loser.sourceKind !== winner.sourceKind &&
      (loser.activityType === 'DRIVE') !== (winner.activityType === 'DRIVE'),
  );
  const byWords = groupBy(
    contradicted,
    ({ loser, winner }) =>
      `The ${SOURCE_WORDS[winner.sourceKind]} recorded ${winner.activityType}, but the ${SOURCE_WORDS[loser.sourceKind]} ${loser.activityType}.`,
  );
  return [...byWords].flatMap(([explanation, spans]) =>
    joined(spans).map((span): Finding => ({ ...span, kind: 'ACTIVITY_MISMATCH', explanation })),
  );
}

/** Moving with no driving recorded is what a blocked motion sensor looks like, and also a wrong clock. */
function motionMismatches({ seat, telematics }: Vehicle, ferries: readonly Span[]): Finding[] {
  const recorded = seat.filter((it) => it.sourceKind !== 'TELEMATICS');
  const during = (driving: boolean): Span[] =>
    joined(recorded.filter((it) => (it.activityType === 'DRIVE') === driving));
  const seen = (state: string): Span[] =>
    telematics.motions.filter((it) => isReported(it) && it.state === state);
  // A vehicle sets off and halts somewhere between two reports, so only whole legs count.
  const wholeLegsIn = (span: Span): Span[] =>
    joined(
      overlapping(telematics.fixLegs, span).filter(
        (leg) => leg.startMs >= span.startMs && leg.endMs <= span.endMs,
      ),
    );
  const findings = (spans: Span[], explain: (time: string) => string): Finding[] =>
    spans
      .flatMap(wholeLegsIn)
      .map((span) => ({ ...span, kind: 'MOTION_MISMATCH', explanation: explain(duration(lengthMs(span))) }));

  return [
    ...findings(
      without(within(seen('MOVING'), during(false)), ferries),
      (time) => `The telematics box moved for ${time} while the tachograph recorded no driving.`,
    ),
    ...findings(
      within(seen('STANDING'), during(true)),
      (time) => `The telematics box stood for ${time} while the tachograph recorded driving.`,
    ),
  ];
}

function distanceMismatches(vehicle: Vehicle, tolerance: Tolerance): Finding[] {
  return vehicle.usages.flatMap(
    ({ startMs, endMs, startOdometerKm = NaN, endOdometerKm = NaN, pieces }): Finding[] => {
      const km = endOdometerKm - startOdometerKm;
      const boxKm = odometerKmOver(vehicle.telematics, { startMs, endMs }, [ALL_TIME]) ?? NaN;
      const differs = Math.abs(km - boxKm) > tolerance.km + DISTANCE_TOLERANCE * Math.max(km, boxKm);
      // What the box counted in a silence across either end may be another driver's.
      const isVague = [startMs, endMs]
        .flatMap((atMs) => overlapping(vehicle.telematics.odometerLegs, { startMs: atMs, endMs: atMs }))
        .some((leg) => (leg.odometerKm ?? 0) > tolerance.km);
      if (!differs || isVague || pieces.some((piece) => piece.sourceKind === 'TELEMATICS')) return [];
      const explanation = `The tachograph counted ${roundKm(km)} km, but the telematics box ${roundKm(boxKm)} km.`;
      return [{ startMs, endMs, kind: 'DISTANCE_MISMATCH', km: Math.abs(km - boxKm), explanation }];
    },
  );
}

function odometerJumps({ tachograph, telematics }: Vehicle): Finding[] {
  return Object.entries({ tachograph, 'telematics box': telematics }).flatMap(([name, { odometerRuns }]) =>
    odometerRuns.slice(1).map(([to], i): Finding => {
      const from = odometerRuns[i][odometerRuns[i].length - 1];
      return {
        startMs: from.atMs,
        endMs: Math.max(to.atMs, from.atMs + 1000),
        kind: 'ODOMETER_JUMP',
        explanation: `The odometer of the ${name} jumped from ${roundKm(from.odometerKm)} to ${roundKm(to.odometerKm)} km.`,
      };
    }),
  );
}
