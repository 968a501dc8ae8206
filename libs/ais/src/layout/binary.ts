// Messages that carry raw data (ITU-R M.1371-5, annex 8).
import { ADDRESS, DESTINATION_MMSI, latitude, longitude, message, radioStatus } from './common';
import { type Field, flag, number, type Part, spare } from './field';
import type { Form } from './form';

const DATA: Field[] = [
  { kind: 'dataBits', name: 'dataBits', bits: 0, doc: 'The length of the data.' },
  { kind: 'data', name: 'data', bits: 0, doc: 'The data in hexadecimal, filled with zeros to whole bytes.' },
];

const APPLICATION_DATA: Field[] = [
  number('dac', 10, 'The designated area code.'),
  number('fi', 6, 'The function identifier.'),
  ...DATA,
  {
    kind: 'application',
    name: 'application',
    bits: 0,
    doc: 'The application whose fields follow, or null if the data was not decoded.',
  },
];

/** Types 25 and 26 each come in four forms, chosen by two flags. */
function slotBinary(type: number, name: string, title: string, trailer: Part[]): Form[] {
  return [false, true].flatMap((addressed) =>
    [false, true].map((structured) =>
      message(
        `${addressed ? 'Addressed' : 'Broadcast'}${name}${structured ? 'Binary' : 'Data'}`,
        [type],
        `${title}, ${addressed ? 'addressed' : 'broadcast'}, ${structured ? 'with' : 'without'} DAC and FI`,
        [
          flag('addressed', 'For one station.', addressed),
          flag('structured', 'The data starts with a DAC and an FI.', structured),
          ...(addressed ? [DESTINATION_MMSI, spare(2)] : []),
          ...(structured ? APPLICATION_DATA : DATA),
          ...trailer,
        ],
      ),
    ),
  );
}

const LATER_TYPES = Array.from({ length: 36 }, (_, index) => 28 + index);

export const BINARY_FORMS: Form[] = [
  message('AddressedBinary', [6], 'Addressed binary message', [...ADDRESS, ...APPLICATION_DATA]),
  message('BroadcastBinary', [8], 'Broadcast binary message', [spare(2), ...APPLICATION_DATA]),
  message('GnssCorrections', [17], 'Differential corrections, with the place of their reference station', [
    spare(2),
    longitude(10),
    latitude(10),
    spare(5),
    ...DATA,
  ]),
  ...slotBinary(25, 'SingleSlot', 'Single slot binary message', []),
  ...slotBinary(26, 'MultiSlot', 'Multiple slot binary message', [radioStatus(20)]),
  message('LaterMessage', LATER_TYPES, 'A type later than M.1371-5', DATA),
];
