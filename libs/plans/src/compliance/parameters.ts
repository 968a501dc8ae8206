import { booleanParameter, choiceParameter, HOUR_MS, MINUTE_MS, type Parameter } from '@trimodal/processing';

export const UNKNOWN_TIME_AS = choiceParameter(
  {
    name: 'unknownTimeAs',
    default: 'BREAK_REST',
    description: 'The activity that time without a record counts as.',
  },
  ['BREAK_REST', 'AVAILABILITY', 'WORK'] as const,
);

export const INTERNATIONAL_GOODS_TRANSPORT = booleanParameter({
  name: 'internationalGoodsTransport',
  default: true,
  description:
    'Allow two reduced weekly rests in a row, on the conditions of Art. 8(6). False for coaches and domestic work.',
});

const TIME_OF_DAY = /^(([01]?\d|2[0-3]):[0-5]\d|24:00)$/;

export const NIGHT_WINDOW: Parameter<[from: string, to: string]> = {
  name: 'nightWindow',
  type: 'array',
  default: ['00:00', '04:00'],
  description: 'When night time begins and ends under national law, in `timeZone`.',
  expected: 'two different times of day, such as ["23:00","06:00"]',
  accepts: (value) =>
    Array.isArray(value) &&
    value.length === 2 &&
    value.every((time) => typeof time === 'string' && TIME_OF_DAY.test(time)) &&
    sinceMidnightMs(value[0] as string) !== sinceMidnightMs(value[1] as string),
};

export function sinceMidnightMs(timeOfDay: string): number {
  const [hours, minutes] = timeOfDay.split(':').map(Number);
  return (hours % 24) * HOUR_MS + minutes * MINUTE_MS;
}

export const REFERENCE_PERIOD_MONTHS: Parameter<number> = {
  name: 'referencePeriodMonths',
  type: 'number',
  default: 4,
  description: 'The months, counted from January, over which working time may average 48 hours a week.',
  expected: 'one of 1, 2, 3, 4, 6',
  accepts: (value) => [1, 2, 3, 4, 6].includes(value as number),
};
