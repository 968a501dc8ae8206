import { clip, lengthMs, MINUTE_MS, overlapMs, overlapping, type Span } from '@trimodal/processing';
import { sumOf } from '../lists';
import { timeInside, within } from '../timeline/spans';
import { type Device, isReported } from './device';
import type { Leg } from './legs';
import { ODOMETER_STEP_KM } from './track';

export type DistanceSource = 'ODOMETER' | 'POSITIONS';

export interface Distance {
  km: number;
  source: DistanceSource;
}

/** Activities have whole minutes and readings have seconds. */
const SLACK_MS = 2 * MINUTE_MS;

/** Positions that are further apart cut too many corners. */
const MAX_LEG_MS = 6 * MINUTE_MS;

/** A leg that spans several trips shares its kilometres among them by their time on the move. */
function kmOver(
  legs: readonly Leg[],
  kmOf: (leg: Leg) => number,
  span: Span,
  moving: readonly Span[],
): number {
  let km = 0;
  const movingInSpan = within([{ startMs: span.startMs, endMs: span.endMs }], moving);
  for (const leg of overlapping(legs, span)) {
    const movingMs = timeInside(movingInSpan, leg);
    const isWhole = leg.startMs >= span.startMs && leg.endMs <= span.endMs;
    if (movingMs > 0) km += kmOf(leg) * (isWhole ? 1 : movingMs / timeInside(moving, leg));
  }
  return km;
}

function covers(legs: readonly Leg[], span: Span): boolean {
  const coveredMs = timeInside(legs, span);
  return coveredMs > 0 && coveredMs >= lengthMs(span) - SLACK_MS;
}

/** Missing where the device's odometer does not cover the span. */
export function odometerKmOver(
  { odometerLegs }: Device,
  span: Span,
  moving: readonly Span[],
): number | undefined {
  return covers(odometerLegs, span)
    ? kmOver(odometerLegs, (leg) => leg.odometerKm ?? 0, span, moving)
    : undefined;
}

/**
 * The distance in a span, by the best measure that covers it.
 *
 * @param moving all the times when the vehicle moved
 */
export function distanceOver(
  { telematics, tachograph }: { telematics: Device; tachograph: Device },
  span: Span,
  moving: readonly Span[],
): Distance | undefined {
  const legs = [telematics.fixLegs, tachograph.fixLegs].find((it) => covers(it, span)) ?? telematics.fixLegs;
  const straightKm = kmOver(legs, (leg) => leg.straightKm, span, moving);
  const inSpan = overlapping(legs, span);
  const byPositions: Distance | undefined =
    inSpan.length > 0 ? { km: straightKm, source: 'POSITIONS' } : undefined;
  const byOdometer = (device: Device): Distance | undefined => {
    const km = odometerKmOver(device, span, moving);
    // An odometer that falls well short of the straight lines is stuck.
    return km !== undefined && km >= 0.8 * straightKm - ODOMETER_STEP_KM
      ? { km, source: 'ODOMETER' }
      : undefined;
  };
  const isDense = (): boolean => covers(legs, span) && inSpan.every((leg) => lengthMs(leg) <= MAX_LEG_MS);
  // A box that stands while the tachograph drives has a wrong clock or no signal.
  const missedMs = sumOf(overlapping(telematics.motions, span), (motion) =>
    motion.state === 'STANDING' && isReported(motion) ? timeInside(moving, clip(motion, span)) : 0,
  );
  // One that was silent over several trips knows only their sum.
  const isShared = overlapping(telematics.odometerLegs, span).some(
    (leg) =>
      lengthMs(leg) > MAX_LEG_MS &&
      timeInside(moving, leg) - timeInside(moving, clip<Span>(leg, span)) > MAX_LEG_MS,
  );
  return (
    (missedMs > MAX_LEG_MS || isShared ? byOdometer(tachograph) : undefined) ??
    byOdometer(telematics) ??
    (isDense() ? byPositions : (byOdometer(tachograph) ?? byPositions))
  );
}

/** The kilometres in a gap that no trip accounts for, shared by time where the span is a part of it. */
export function kmInGap(
  { telematics, tachograph }: { telematics: Device; tachograph: Device },
  span: Span,
  moving: readonly Span[],
): number {
  const kmBy = (legs: readonly Leg[]): number =>
    sumOf(overlapping(legs, span), (leg) =>
      timeInside(moving, leg) > 0
        ? 0
        : ((leg.odometerKm ?? leg.straightKm) * overlapMs(leg, span)) / lengthMs(leg),
    );
  return Math.max(...[telematics, tachograph].flatMap((it) => [kmBy(it.odometerLegs), kmBy(it.fixLegs)]));
}

/** To ten metres. */
export function roundKm(km: number): number {
  return Math.round(km * 100) / 100;
}
