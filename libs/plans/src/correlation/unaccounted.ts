// Driving and kilometres that are nobody's.
import { byStart, gapsIn, lengthMs, MINUTE_MS, overlapping, type Span } from '@trimodal/processing';
import { duration } from '../calendar/words';
import { CARD_SLACK_MS } from '../movement/crew';
import { distanceOver, roundKm } from '../movement/distance';
import type { Vehicle } from '../movement/modules';
import { type ConditionInterval, timesOf } from '../pairing/condition-intervals';
import { sumOf } from '../lists';
import { ALL_TIME, extentOf, joined, timeInside, without } from '../timeline/spans';
import type { Finding, Tolerance } from './finding';

/** Halts this short do not divide one finding into two. */
const HALT_MS = 5 * MINUTE_MS;

/**
 * Only the tachograph can show that a slot was empty.
 *
 * @param withUnknownCard the unit's rows that had a card which names no driver, such as a workshop's
 */
export function drivingWithoutCard(
  vehicle: Vehicle,
  conditions: readonly ConditionInterval[],
  withUnknownCard: ReadonlySet<string>,
  tolerance: Tolerance,
): Finding[] {
  const withNoDriver = vehicle.seat.filter(
    (it) =>
      it.activityType === 'DRIVE' &&
      it.sourceKind === 'VEHICLE_UNIT' &&
      it.driverKey === null &&
      !withUnknownCard.has(it.sourceRowId),
  );
  const emptySlot = [
    ...without(withNoDriver, vehicle.crew.manned),
    ...timesOf('DRIVING_WITHOUT_CARD', conditions),
  ];
  const confirmed = joined(emptySlot.sort(byStart), CARD_SLACK_MS);
  const driven = vehicle.trips.filter((trip) => !trip.carried);
  // A few minutes next to a driver's time are two clocks that differ.
  const unidentified = without(without(driven, vehicle.crew.manned), joined(confirmed, HALT_MS)).filter(
    (span) => lengthMs(span) > tolerance.ms || lengthMs(overlapping(driven, span)[0]) === lengthMs(span),
  );

  const outOfScope = timesOf('OUT_OF_SCOPE', conditions);
  const finding = (kind: Finding['kind'], span: Span, explanation: string): Finding => ({
    ...extentOf([span]),
    kind,
    km: distanceOver(vehicle, span, vehicle.moving)?.km,
    explanation:
      explanation +
      (timeInside(outOfScope, span) > 0 ? ' It was marked out of scope, which needs no card.' : ''),
  });
  return [
    ...confirmed.map((span) =>
      finding(
        'DRIVING_WITHOUT_CARD',
        span,
        `The tachograph recorded ${duration(lengthMs(span))} of driving with no driver card.`,
      ),
    ),
    ...unidentified.map((span) =>
      finding(
        'UNIDENTIFIED_DRIVING',
        span,
        `The vehicle was driven for ${duration(lengthMs(span))}, and no source names a driver. A download may be missing.`,
      ),
    ),
  ];
}

/** What the odometer gained between one driver and the next. */
export function unexplainedDistances(
  { crew, tachograph, telematics }: Vehicle,
  tolerance: Tolerance,
): Finding[] {
  return gapsIn(ALL_TIME, crew.manned).flatMap((gap): Finding[] => {
    // Each device may cover only a part of the gap, so the one that saw more is right.
    const [byTachograph, byBox] = [tachograph, telematics].map((device) => {
      const slackMs = device === tachograph ? CARD_SLACK_MS : 0;
      const legs = overlapping(device.odometerLegs, gap).filter(
        (leg) => leg.odometerKm && leg.startMs >= gap.startMs - slackMs && leg.endMs <= gap.endMs + slackMs,
      );
      return { legs, km: sumOf(legs, (leg) => leg.odometerKm ?? 0) };
    });
    const { legs, km } =
      byTachograph.km > byBox.km + tolerance.km || byBox.km <= tolerance.km ? byTachograph : byBox;
    if (km <= tolerance.km) return [];
    const [fromKm, toKm] = [legs[0].from, legs[legs.length - 1].to].map((it) => roundKm(it.odometerKm ?? 0));
    const explanation = `The odometer went from ${fromKm} to ${toKm} km while no driver is known to have been aboard.`;
    return [{ ...extentOf(legs), kind: 'UNEXPLAINED_DISTANCE', km, driverKeys: [], explanation }];
  });
}
