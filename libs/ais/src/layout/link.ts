// Messages between stations, and those that manage the radio link (ITU-R M.1371-5, annex 8).
import { ADDRESS, DESTINATION_MMSI, latitude, longitude, message } from './common';
import { type Field, flag, nonZero, number, optional, type Part, spare, text } from './field';
import type { Form } from './form';

/** Up to `count` numbered groups, of which the first is always sent. */
function repeated(count: number, group: (n: number) => Part[]): Part[] {
  const further = Array.from({ length: count - 1 }, (_, index) => group(index + 2));
  return [...group(1), ...optional(...further.flat())];
}

function station(n: number): Field {
  return nonZero(`mmsi${n}`, 30, 'A station addressed.');
}

function request(suffix: string): Field[] {
  return [
    nonZero(`requestedType${suffix}`, 6, 'The message type asked for.'),
    number(`slotOffset${suffix}`, 12, 'The slot in which to answer.'),
  ];
}

function safetyText(characters: number): Field {
  return text('text', 0, 'The text.', characters);
}

const REGION = [
  longitude(10, 'northEastLongitude'),
  latitude(10, 'northEastLatitude'),
  longitude(10, 'southWestLongitude'),
  latitude(10, 'southWestLatitude'),
];

const TRANSMIT_MODE_DOC = 'Transmit on: 0 both channels, 1 A only, 2 B only.';

function channelManagement(name: string, title: string, addressed: boolean, target: Part[]): Form {
  return message(name, [22], title, [
    spare(2),
    number('channelA', 12, 'The ITU-R M.1084 number of channel A.'),
    number('channelB', 12, 'The ITU-R M.1084 number of channel B.'),
    number('transmitMode', 4, TRANSMIT_MODE_DOC),
    flag('lowPower', 'Transmit at low power.'),
    ...target,
    flag('addressed', 'For named stations, not for a region.', addressed),
    flag('narrowBandA', 'Channel A is 12.5 kHz wide.'),
    flag('narrowBandB', 'Channel B is 12.5 kHz wide.'),
    number('zoneSize', 3, 'The width of the transitional zone, in nautical miles.', { bias: 1 }),
    spare(23),
  ]);
}

export const LINK_FORMS: Form[] = [
  message('Acknowledgement', [7, 13], 'Acknowledgement of type 6 or 12', [
    spare(2),
    ...repeated(4, (n) => [
      station(n),
      ...optional(number(`sequenceNumber${n}`, 2, 'That of the message acknowledged.')),
    ]),
  ]),
  message('TimeInquiry', [10], 'Time inquiry', [spare(2), DESTINATION_MMSI, spare(2)]),
  message('AddressedSafetyText', [12], 'Addressed safety text', [...ADDRESS, safetyText(156)]),
  message('BroadcastSafetyText', [14], 'Broadcast safety text', [spare(2), safetyText(161)]),
  message('Interrogation', [15], 'Interrogation', [
    spare(2),
    station(1),
    ...request('1'),
    ...optional(spare(2), ...request('1b'), spare(2), station(2), ...request('2'), spare(2)),
  ]),
  message('AssignmentCommand', [16], 'Assigned mode command', [
    spare(2),
    ...repeated(2, (n) => [
      station(n),
      number(
        `slotOffset${n}`,
        12,
        'Slots to the first one assigned; with increment 0, reports in 10 minutes.',
      ),
      number(`increment${n}`, 10, 'The step to the next slot assigned.'),
    ]),
  ]),
  message('SlotReservation', [20], 'Data link management', [
    spare(2),
    ...repeated(4, (n) => [
      number(`slotOffset${n}`, 12, 'Slots to the first one reserved.'),
      number(`slotCount${n}`, 4, 'Consecutive slots reserved.'),
      number(`timeout${n}`, 3, 'Minutes.'),
      number(`increment${n}`, 11, 'Slots to the next block.'),
    ]),
  ]),
  channelManagement('RegionalChannelManagement', 'Channel management for a region', false, REGION),
  channelManagement('AddressedChannelManagement', 'Channel management for stations', true, [
    station(1),
    spare(5),
    station(2),
    spare(5),
  ]),
  message('GroupAssignment', [23], 'Group assignment command', [
    spare(2),
    ...REGION,
    number('stationType', 4, 'The kind of station meant; 0 is every mobile one.'),
    number('targetShipType', 8, 'The ship type meant; 0 is every type.'),
    spare(22),
    number('transmitMode', 2, TRANSMIT_MODE_DOC),
    number('reportingInterval', 4, 'A code: 0 autonomous, 1 ten minutes, down to 8 five seconds, and so on.'),
    number('quietTime', 4, 'Minutes of silence.'),
    spare(6),
  ]),
];
