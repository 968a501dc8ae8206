import { MINUTE_MS, numberParameter, type PartitionContext } from '@trimodal/processing';

const MINIMUM_STOP_MINUTES = numberParameter(
  { name: 'minimumStopMinutes', default: 5, description: 'A shorter halt is part of the trip.' },
  { min: 1, max: 24 * 60 },
);

const STOP_RADIUS_METERS = numberParameter(
  {
    name: 'stopRadiusMeters',
    default: 100,
    description: 'How far the positions of a standing vehicle may scatter.',
  },
  { min: 10, max: 2000 },
);

const MINIMUM_TRIP_METERS = numberParameter(
  { name: 'minimumTripMeters', default: 500, description: 'A shorter move is part of the stop.' },
  { min: 0, max: 100_000 },
);

const MAXIMUM_GAP_MINUTES = numberParameter(
  {
    name: 'maximumGapMinutes',
    default: 90,
    description: 'A silence under way ends the trip if it is this much longer than the distance explains.',
  },
  { min: 0, max: 24 * 60 },
);

export const MOVEMENT_PARAMETERS = [
  MINIMUM_STOP_MINUTES,
  STOP_RADIUS_METERS,
  MINIMUM_TRIP_METERS,
  MAXIMUM_GAP_MINUTES,
];

export interface Thresholds {
  minimumStopMs: number;
  stopRadiusKm: number;
  minimumTripKm: number;
  maximumGapMs: number;
}

export function thresholdsOf(context: PartitionContext): Thresholds {
  return {
    minimumStopMs: context.parameter(MINIMUM_STOP_MINUTES) * MINUTE_MS,
    stopRadiusKm: context.parameter(STOP_RADIUS_METERS) / 1000,
    minimumTripKm: context.parameter(MINIMUM_TRIP_METERS) / 1000,
    maximumGapMs: context.parameter(MAXIMUM_GAP_MINUTES) * MINUTE_MS,
  };
}
