// Fields that several forms share.
import { type Field, flag, nonZero, number, type Part, reread, spare, upTo } from './field';
import { form, type Form } from './form';

export const MMSI = number('mmsi', 30, 'The sender. Pad it to nine digits to read its class and country.');

const RECEPTION: Field[] = [
  {
    kind: 'reception',
    name: 'receivedAt',
    bits: 0,
    type: 'string | null',
    doc: "ISO 8601 in UTC: the line's own time, else the record's. Null only for a file without times.",
  },
  {
    kind: 'reception',
    name: 'timeCorrected',
    bits: 0,
    type: 'true | undefined',
    doc: "Present when the line's time lay over five minutes ahead, so that the record's took its place.",
  },
  {
    kind: 'reception',
    name: 'source',
    bits: 0,
    type: 'string | null',
    doc: "The receiver: the line's station, else the record's key.",
  },
  { kind: 'reception', name: 'channel', bits: 0, type: 'string | null', doc: 'The radio channel, A or B.' },
  {
    kind: 'reception',
    name: 'ownStation',
    bits: 0,
    type: 'boolean',
    doc: 'A VDO sentence: the receiving station speaks of itself.',
  },
];

/** The fields after `messageType` that every message starts with. */
export function header(mmsi: Field = MMSI): Field[] {
  return [number('repeatIndicator', 2, 'How often the message has been repeated.'), mmsi, ...RECEPTION];
}

export function message(name: string, types: number[], title: string, parts: Part[], mmsi?: Field): Form {
  const messageType = number('messageType', 6, 'The ITU-R M.1371 message type.', { only: types });
  return form(name, title, [messageType, ...header(mmsi), ...parts]);
}

/** The standard's three resolutions, in steps per minute of arc, with the bits that a longitude takes. */
const LONGITUDE_BITS = { 10: 18, 1000: 25, 10_000: 28 };
type StepsPerMinute = keyof typeof LONGITUDE_BITS;

function coordinate(name: string, bits: number, limit: number, steps: StepsPerMinute, doc: string): Field {
  const per = 60 * steps;
  // Six decimals tell any two positions of the finest resolution apart.
  return number(name, bits, doc, {
    signed: true,
    per,
    decimals: 6,
    valid: [-limit * per, limit * per],
    none: (limit + 1) * per,
  });
}

export function longitude(steps: StepsPerMinute, name = 'longitude'): Field {
  return coordinate(name, LONGITUDE_BITS[steps], 180, steps, 'Degrees east.');
}

export function latitude(steps: StepsPerMinute, name = 'latitude'): Field {
  return coordinate(name, LONGITUDE_BITS[steps] - 1, 90, steps, 'Degrees north.');
}

export function direction(name: string, doc = 'Degrees from true north.'): Field {
  return upTo(name, 9, 359, doc, { none: 360 });
}

export function month(name: string): Field {
  return nonZero(name, 4, 'Month, 1 to 12.', { valid: [1, 12] });
}

export function dayAndTime(day: string, hour: string, minute: string): Field[] {
  return [
    nonZero(day, 5, 'Day of the month.'),
    upTo(hour, 5, 23, 'Hour, UTC.', { none: 24 }),
    upTo(minute, 6, 59, 'Minute.', { none: 60 }),
  ];
}

function dimension(name: string, back: number, bits: number, side: string): Field {
  // A single 0 is real: the antenna stands at that edge, or its place is unknown.
  return number(name, bits, `Metres from the antenna to ${side}; ${2 ** bits - 1} means that or more.`, {
    unlessBlank: { back, bits: 30 },
  });
}

export const DIMENSIONS = [
  dimension('toBow', 0, 9, 'the bow'),
  dimension('toStern', 9, 9, 'the stern'),
  dimension('toPort', 18, 6, 'port'),
  dimension('toStarboard', 24, 6, 'starboard'),
];

export const ACCURACY = flag('positionAccurate', 'The position is good to 10 m.');
export const POSITION = [ACCURACY, longitude(10_000), latitude(10_000)];

export const SECOND_OF_FIX: Part[] = [
  upTo('second', 6, 59, 'The UTC second of the fix.', { none: 60 }),
  reread(6),
  {
    kind: 'meaning',
    name: 'positioning',
    bits: 6,
    meanings: { 61: 'manual', 62: 'dead-reckoning', 63: 'inoperative' },
    doc: 'Present when the position does not come from a working receiver.',
  },
];

export const FIX_DEVICE = nonZero(
  'fixDevice',
  4,
  '1 GPS, 2 GLONASS, 3 both, 4 Loran-C, 5 Chayka, 6 integrated, 7 surveyed, 8 Galileo, 15 internal.',
);
export const RAIM = flag('raim', 'Receiver autonomous integrity monitoring is in use.');
export const ASSIGNED = flag('assigned', 'The station works in assigned mode.');
export const NO_TERMINAL = flag('noDataTerminal', 'The DTE flag: no display or keyboard is ready.');
export const DESTINATION_MMSI = number('destinationMmsi', 30, 'The station addressed.');

export const ADDRESS: Part[] = [
  number('sequenceNumber', 2, 'Repeated by the acknowledgement.'),
  DESTINATION_MMSI,
  flag('retransmitted', 'This is not the first attempt.'),
  spare(1),
];

export function radioStatus(bits: 19 | 20): Field {
  const selector = bits === 20 ? ' Its top bit is set for ITDMA.' : '';
  return number('radioStatus', bits, `The communication state, as sent.${selector}`);
}

export function regional(name: string, bits: number): Field {
  return number(name, bits, 'Bits reserved for regional use.');
}
