import { numberParameter } from '@trimodal/processing';

export const SIGNIFICANT_DRIVING_MINUTES = numberParameter(
  { name: 'significantDrivingMinutes', default: 3, description: 'A DRIVE longer than this is significant.' },
  { min: 0, max: 24 * 60 },
);

export const MINIMUM_REST_PERIOD_MINUTES = numberParameter(
  {
    name: 'minimumRestPeriodMinutes',
    default: 720,
    description: 'An interruption of driving that lasts at least this long is a rest candidate.',
  },
  { min: 0, max: 366 * 24 * 60 },
);

export const OPERATING_PERIOD_SPLIT_REST_HOURS = numberParameter(
  {
    name: 'operatingPeriodSplitRestHours',
    default: 7,
    description: 'A BREAK_REST longer than this splits operating periods.',
  },
  { min: 0, max: 366 * 24 },
);
