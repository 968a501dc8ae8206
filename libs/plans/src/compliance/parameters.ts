import { booleanParameter, choiceParameter, type Parameter } from '@trimodal/processing';
import { nightWindowParameter } from '../calendar/night';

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

export const NIGHT_WINDOW = nightWindowParameter(
  ['00:00', '04:00'],
  'When night time begins and ends under national law, in `timeZone`.',
);

export const REFERENCE_PERIOD_MONTHS: Parameter<number> = {
  name: 'referencePeriodMonths',
  type: 'number',
  default: 4,
  description: 'The months, counted from January, over which working time may average 48 hours a week.',
  expected: 'one of 1, 2, 3, 4, 6',
  accepts: (value) => [1, 2, 3, 4, 6].includes(value as number),
};
