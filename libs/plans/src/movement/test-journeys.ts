// Journeys whose truth is known, and the faulty devices that report them.
import { type RuntimeEvent, toRuntimeEvent } from '@trimodal/events';
import { contains, HOUR_MS, MINUTE_MS, type Plan, runPlan, SECOND_MS, type Span } from '@trimodal/processing';
import { decodeTachograph, toEvents } from '@trimodal/tachograph';
import type { FleetVehicle } from '@trimodal/tachograph/generate';
import { kmBetween, type Point } from '../places/point';
import { at, position } from '../test-events';

export const LORRY = '13:DEMO1';
export const DEPOT: Point = { latitude: 50, longitude: 9 };
const KM_PER_DEGREE = 111.195;

/** So many kilometres north and east of the depot. */
export function spot(northKm: number, eastKm = 0): Point {
  return {
    latitude: DEPOT.latitude + northKm / KM_PER_DEGREE,
    longitude: DEPOT.longitude + eastKm / KM_PER_DEGREE / Math.cos((DEPOT.latitude * Math.PI) / 180),
  };
}

export type Step = { standMinutes: number; idling?: boolean } | { to: Point; kmh: number; carried?: boolean };

export interface Stage extends Span {
  from: Point;
  to: Point;
  km: number;
  odometerKm: number;
  engineOn: boolean;
}

export function stagesOf(steps: readonly Step[], startMs = at('4 05:00')): Stage[] {
  let [from, odometerKm, endMs] = [DEPOT, 100_000, startMs];
  return steps.map((step) => {
    const to = 'to' in step ? step.to : from;
    const km = kmBetween(from, to);
    const seconds = 'to' in step ? Math.round((km / step.kmh) * 3600) : step.standMinutes * 60;
    const engineOn = 'to' in step ? !step.carried : Boolean(step.idling);
    const stage = {
      startMs: endMs,
      endMs: (endMs += seconds * SECOND_MS),
      from,
      to,
      km,
      odometerKm,
      engineOn,
    };
    [from, odometerKm] = [to, odometerKm + (engineOn ? km : 0)];
    return stage;
  });
}

export interface Box {
  everySeconds?: number;
  /** By default as often as when moving. */
  standingEverySeconds?: number;
  omits?: readonly ('odometer' | 'speed' | 'ignition')[];
  wholeKm?: boolean;
  jitterMeters?: number;
  /** Every so many fixes, one is far off. */
  strayEvery?: number;
  silences?: readonly Span[];
  /** From then on the clock is wrong by so much. */
  clockJump?: { atMs: number; byMs: number };
  /** Sends everything again, as it was and under new ids, in another order. */
  repeats?: boolean;
  vehicleKey?: string;
}

/** Between −1 and 1, and the same in every run. */
function noise(n: number): number {
  return (Math.sin(n * 12.9898) * 43758.5453) % 1;
}

/** A box reports at every change, and at intervals between. */
export function reportsOf(stages: readonly Stage[], box: Box = {}): RuntimeEvent[] {
  const { everySeconds = 60, standingEverySeconds = everySeconds } = box;
  const reports = stages.flatMap((stage) => {
    const stepMs = (stage.km > 0 ? everySeconds : standingEverySeconds) * SECOND_MS;
    const length = Math.ceil((stage.endMs - stage.startMs) / stepMs);
    return Array.from({ length }, (_, i) => reportAt(stage, stage.startMs + i * stepMs, box));
  });
  return withFaults(reports, box);
}

function reportAt(
  { startMs, endMs, from, to, km, odometerKm, engineOn }: Stage,
  atMs: number,
  box: Box,
): RuntimeEvent {
  const share = (atMs - startMs) / (endMs - startMs);
  const reading = odometerKm + (engineOn ? km * share : 0);
  const unless = <T>(field: NonNullable<Box['omits']>[number], value: T): T | undefined =>
    box.omits?.includes(field) ? undefined : value;
  return position(box.vehicleKey ?? LORRY, '1 00:00', {
    occurredAtMs: atMs,
    sourceRowId: `at ${atMs}`,
    latitude: from.latitude + (to.latitude - from.latitude) * share,
    longitude: from.longitude + (to.longitude - from.longitude) * share,
    odometerKm: unless('odometer', box.wholeKm ? Math.floor(reading) : reading),
    attributes: {
      speedKmh: unless(
        'speed',
        Math.round((km * HOUR_MS) / (endMs - startMs) + 3 * Math.abs(noise(atMs / MINUTE_MS))),
      ),
      ignitionOn: unless('ignition', engineOn),
    },
  });
}

function withFaults(reports: readonly RuntimeEvent[], box: Box): RuntimeEvent[] {
  const { jitterMeters = 0, strayEvery = Infinity, silences = [], clockJump } = box;
  const sent = reports
    .filter((report) => !silences.some((silence) => contains(silence, report.occurredAtMs)))
    .map((report, i) => {
      const strayKm = (i + 1) % strayEvery === 0 ? [0.6, 40, 900][((i + 1) / strayEvery) % 3] : 0;
      const off = spot(
        (noise(i + 1) * jitterMeters) / 1000 + strayKm,
        (noise(-i - 0.5) * jitterMeters) / 1000,
      );
      const isLate = clockJump && report.occurredAtMs >= clockJump.atMs;
      return {
        ...report,
        latitude: report.latitude! + off.latitude - DEPOT.latitude,
        longitude: report.longitude! + off.longitude - DEPOT.longitude,
        occurredAtMs: report.occurredAtMs + (isLate ? clockJump.byMs : 0),
      };
    });
  if (!box.repeats) return sent;
  return [
    ...sent.map((it) => ({ ...it, sourceRowId: `again ${it.sourceRowId}` })),
    ...sent,
    ...sent,
  ].reverse();
}

/** What a box in one of the generated fleet's vehicles sends. Its odometer was not set to the tachograph's. */
export function boxEventsOf(
  vehicle: FleetVehicle,
  box: Box & { namesDriver?: boolean } = {},
): RuntimeEvent[] {
  const reports = vehicle
    .positions()
    .map(({ occurredAt, latitude, longitude, odometerKm, speedKmh, ignition, driverKey }) =>
      position(vehicle.vehicleKey, '1 00:00', {
        occurredAtMs: Date.parse(occurredAt),
        sourceRowId: `${vehicle.vehicleKey} ${occurredAt}`,
        driverKey: box.namesDriver ? driverKey : undefined,
        latitude,
        longitude,
        odometerKm: odometerKm - 5000,
        attributes: { speedKmh, ignitionOn: ignition },
      }),
    );
  return withFaults(reports, box);
}

export function fileEventsOf(bytes: Buffer): RuntimeEvent[] {
  return toEvents(decodeTachograph(bytes)).map(toRuntimeEvent);
}

export const MAY: Span = { startMs: at('1 00:00'), endMs: at('32 00:00') };

/** A plan's results by partition key. */
export function resultsOf<Result extends object>(
  plan: Plan<Result>,
  events: readonly RuntimeEvent[],
  request: Partial<Parameters<typeof runPlan>[2]> = {},
): Record<string, Result> {
  const { partitionResults } = runPlan(plan, events, { period: MAY, ...request });
  return Object.fromEntries(Object.values(partitionResults).map((it) => [it.partitionKey, it.result]));
}
