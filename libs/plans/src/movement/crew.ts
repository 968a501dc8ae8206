import type { SourceKind } from '@trimodal/events';
import {
  byStart,
  groupBy,
  lengthMs,
  MINUTE_MS,
  overlapMs,
  overlapping,
  type Span,
} from '@trimodal/processing';
import type { SupportEvidence } from '../evidence/evidence';
import { runsOf } from '../timeline/runs';
import { extentOf, joined, within, without } from '../timeline/spans';
import type { ActivityInterval } from '../timeline/timeline';
import type { VehicleUsage } from '../vehicle-usage/vehicle-usage';

/** A source's word that a driver was in the vehicle. */
export interface Claim extends Span {
  driverKey: string;
  sourceKind: SourceKind;
}

/** A driver's time in the vehicle. */
export interface Assignment extends Span {
  driverKey: string;
  claims: Claim[];
}

/** Who was aboard. */
export interface Crew {
  /** In the order of their starts. Those of two drivers may overlap. */
  assignments: Assignment[];
  /** When anybody was. */
  manned: Span[];
  /** Those who were aboard for more than a moment of the span. */
  driversIn(span: Span): string[];
}

/** Cards, units and activities round the moment of inserting a card differently. */
export const CARD_SLACK_MS = MINUTE_MS;

/**
 * The card's insertion and withdrawal decide, and the activities of the driver's seat. A box's word counts unless the
 * tachograph has another driver alone in the vehicle, and the names on its positions only where nobody else is known.
 */
export function crewOf(
  usages: readonly VehicleUsage[],
  seat: readonly ActivityInterval[],
  evidence: readonly SupportEvidence[],
): Crew {
  const solo = soloTimes(seat).filter((it) => it.sourceKind !== 'TELEMATICS');
  const inserted = claimsOf(usages.flatMap(({ pieces }) => pieces)).flatMap((claim) =>
    claim.sourceKind === 'TELEMATICS'
      ? without(
          [claim],
          overlapping(solo, claim).filter((it) => it.driverKey !== claim.driverKey),
        )
      : claim,
  );
  const insertedOf = groupBy(inserted, (claim) => claim.driverKey);
  const lasts = (span: Span): boolean => lengthMs(span) > CARD_SLACK_MS;
  const seated = [
    ...groupBy(claimsOf(seat.filter((it) => !it.manualEntry)), (claim) => claim.driverKey),
  ].flatMap(([driverKey, own]) => {
    const beyond = without(own, joined(insertedOf.get(driverKey) ?? [], CARD_SLACK_MS));
    return within(beyond, joined(beyond).filter(lasts));
  });
  const recorded = [...inserted, ...seated].sort(byStart);
  const named = without(claimsInPositions(evidence), joined(recorded, CARD_SLACK_MS)).filter(lasts);
  const claims = [...recorded, ...named].sort(byStart);
  const manned = joined(claims, CARD_SLACK_MS);

  const assignments = [...groupBy(claims, (claim) => claim.driverKey)]
    .flatMap(([driverKey, own]) =>
      runsOf(own, CARD_SLACK_MS, () => true).map((run) => ({ ...extentOf(run), driverKey, claims: run })),
    )
    .sort(byStart);
  const byDriver = [...groupBy(assignments, (assignment) => assignment.driverKey)];
  const isAboard = (own: Assignment[], span: Span): boolean =>
    overlapping(own, span).some((it) => overlapMs(it, span) > Math.min(CARD_SLACK_MS, lengthMs(span) / 2));
  return {
    assignments,
    manned,
    driversIn: (span) => byDriver.filter(([, own]) => isAboard(own, span)).map(([driverKey]) => driverKey),
  };
}

/** When the driver's seat was a known driver's, with no second card in the vehicle. */
export function soloTimes(seat: readonly ActivityInterval[]): ActivityInterval[] {
  return seat.filter((it) => it.driverKey !== null && !it.crew && !it.manualEntry);
}

export function claimsOf(
  intervals: readonly (Span & { driverKey: string | null; sourceKind: SourceKind })[],
): Claim[] {
  return intervals.flatMap(({ startMs, endMs, driverKey, sourceKind }) =>
    driverKey === null ? [] : { startMs, endMs, driverKey, sourceKind },
  );
}

/** From each telematics position to the next, where both name the same driver. */
export function claimsInPositions(evidence: readonly SupportEvidence[]): Claim[] {
  const claims: Claim[] = [];
  let open: Claim | undefined;
  for (const { atMs, driverKey, attached, sourceKind, eventDomain } of evidence) {
    if (sourceKind !== 'TELEMATICS' || eventDomain !== 'POSITION') continue;
    if (attached || driverKey === undefined) open = undefined;
    else if (open?.driverKey === driverKey) open.endMs = atMs;
    else claims.push((open = { startMs: atMs, endMs: atMs, driverKey, sourceKind }));
  }
  return claims.filter((claim) => lengthMs(claim) > 0);
}
