// What stations say about themselves: where they are and who they are (ITU-R M.1371-5, annex 8).
import {
  ACCURACY,
  ASSIGNED,
  dayAndTime,
  DIMENSIONS,
  FIX_DEVICE,
  latitude,
  longitude,
  message,
  MMSI,
  month,
  NO_TERMINAL,
  POSITION,
  radioStatus,
  RAIM,
  regional,
  SECOND_OF_FIX,
} from './common';
import { type Field, flag, nonZero, number, optional, type Part, reread, spare, text, upTo } from './field';
import type { Form } from './form';

const STATUS = number(
  'navigationStatus',
  4,
  '0 under engine, 1 at anchor, 5 moored, 7 fishing, 8 sailing, 14 distress device, 15 undefined, and so on.',
);
const SPEED = upTo('speedOverGround', 10, 1022, 'Knots; 102.2 means that or more.', { per: 10 });
const COURSE = upTo('courseOverGround', 12, 3599, 'Degrees from true north.', { per: 10, none: 3600 });
const HEADING = upTo('heading', 9, 359, 'Degrees from true north.');
const SHIP_NAME = text('shipName', 20, 'The name.');
const CALL_SIGN = text('callSign', 7, 'The radio call sign.');
const SHIP_TYPE = nonZero(
  'shipType',
  8,
  'Ship and cargo: 30 fishing, 6x passenger, 7x cargo, 8x tanker, and so on.',
);

const TURN: Part[] = [
  { kind: 'turn', name: 'rateOfTurn', bits: 8, doc: 'Degrees a minute, positive to starboard.' },
  reread(8),
  {
    kind: 'meaning',
    name: 'turning',
    bits: 8,
    meanings: { 127: 'starboard', 129: 'port' },
    doc: 'Present when a ship without a turn indicator turns by over 10 degrees a minute.',
  },
];

const CLASS_B_MOTION = [regional('reserved', 8), SPEED, ...POSITION, COURSE, HEADING, ...SECOND_OF_FIX];

function partNumber(part: number): Field {
  return number('partNumber', 2, '0 for part A, 1 for part B.', { only: [part] });
}

const PART_B = [
  partNumber(1),
  SHIP_TYPE,
  text('legacyVendorId', 7, 'The next three fields as one text, as units built before M.1371-4 send them.'),
  reread(42),
  text('vendorId', 3, "The maker's code."),
  number('unitModel', 4, "The maker's model number."),
  number('serialNumber', 20, "The unit's serial number."),
  CALL_SIGN,
];

export const STATION_FORMS: Form[] = [
  message('PositionReport', [1, 2, 3], 'Class A position report', [
    STATUS,
    ...TURN,
    SPEED,
    ...POSITION,
    COURSE,
    HEADING,
    ...SECOND_OF_FIX,
    nonZero('manoeuvre', 2, '1 no special manoeuvre, 2 special manoeuvre (inland: the blue sign).'),
    spare(3),
    RAIM,
    ...optional(radioStatus(19)),
  ]),
  message('BaseStationReport', [4, 11], 'Base station report, or an answer to a time inquiry', [
    nonZero('year', 14, 'Year.', { valid: [1, 9999] }),
    month('month'),
    ...dayAndTime('day', 'hour', 'minute'),
    upTo('second', 6, 59, 'Second.', { none: 60 }),
    ...POSITION,
    FIX_DEVICE,
    flag('longRangeRequested', 'Class A stations are asked to send type 27.'),
    spare(9),
    RAIM,
    ...optional(radioStatus(19)),
  ]),
  message('StaticAndVoyageData', [5], 'Class A static and voyage data', [
    number('aisVersion', 2, '0 for M.1371-1, 1 for M.1371-3, 2 for M.1371-5.'),
    nonZero('imo', 30, 'The IMO number.'),
    CALL_SIGN,
    SHIP_NAME,
    SHIP_TYPE,
    ...DIMENSIONS,
    FIX_DEVICE,
    month('etaMonth'),
    ...dayAndTime('etaDay', 'etaHour', 'etaMinute'),
    nonZero('draught', 8, 'Metres; 25.5 means that or more.', { per: 10 }),
    text('destination', 20, 'As the crew typed it.'),
    ...optional(NO_TERMINAL),
    spare(1),
  ]),
  message('AircraftPositionReport', [9], 'Position of a search and rescue aircraft', [
    upTo('altitude', 12, 4094, 'Metres; 4094 means that or more.'),
    upTo('speedOverGround', 10, 1022, 'Whole knots; 1022 means that or more.'),
    ...POSITION,
    COURSE,
    ...SECOND_OF_FIX,
    flag('barometricAltitude', 'The altitude comes from a barometer, not from satellites.'),
    regional('regional', 7),
    NO_TERMINAL,
    spare(3),
    ASSIGNED,
    RAIM,
    ...optional(radioStatus(20)),
  ]),
  message('ClassBPositionReport', [18], 'Class B position report', [
    ...CLASS_B_MOTION,
    regional('regional', 2),
    flag('carrierSense', 'A carrier-sense unit, not a self-organising one.'),
    flag('hasDisplay', 'It can show types 12 and 14.'),
    flag('hasDsc', 'It has digital selective calling.'),
    flag('wholeBand', 'It can use the whole marine band.'),
    flag('acceptsChannelManagement', 'It obeys type 22.'),
    ASSIGNED,
    RAIM,
    ...optional(radioStatus(20)),
  ]),
  message('ExtendedClassBReport', [19], 'Class B position with static data', [
    ...CLASS_B_MOTION,
    regional('regional', 4),
    SHIP_NAME,
    SHIP_TYPE,
    ...DIMENSIONS,
    FIX_DEVICE,
    ...optional(RAIM, NO_TERMINAL, ASSIGNED),
    spare(4),
  ]),
  message('AidToNavigationReport', [21], 'Aid to navigation', [
    nonZero(
      'aidType',
      5,
      '1 reference point, 2 racon, 3 structure, 5 to 19 fixed marks, 20 to 31 floating marks.',
    ),
    text('shipName', 20, 'The name, with its extension.', 14),
    ...POSITION,
    ...DIMENSIONS,
    FIX_DEVICE,
    ...SECOND_OF_FIX,
    flag('offPosition', 'A floating aid has left its place.'),
    ...optional(regional('regional', 8), RAIM, flag('virtualAid', 'Nothing is physically there.'), ASSIGNED),
    spare(1),
  ]),
  message('StaticDataPartA', [24], 'Static data, part A', [partNumber(0), SHIP_NAME]),
  message(
    'AuxiliaryCraftPartB',
    [24],
    'Static data, part B, of a craft that belongs to a ship (MMSI 98…)',
    [
      ...PART_B,
      nonZero('mothershipMmsi', 30, 'The ship that it belongs to.'),
      ...optional(FIX_DEVICE),
      spare(2),
    ],
    { ...MMSI, between: [980_000_000, 989_999_999] },
  ),
  message('StaticDataPartB', [24], 'Static data, part B', [
    ...PART_B,
    ...DIMENSIONS,
    ...optional(FIX_DEVICE),
    spare(2),
  ]),
  message('LongRangeReport', [27], 'Coarse position for satellites', [
    ACCURACY,
    RAIM,
    STATUS,
    longitude(10),
    latitude(10),
    upTo('speedOverGround', 6, 62, 'Whole knots.'),
    upTo('courseOverGround', 9, 359, 'Whole degrees from true north.'),
    ...optional(flag('positionDelayed', 'The fix is over five seconds old.')),
    spare(1),
  ]),
];
