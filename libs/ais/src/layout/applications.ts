// The applications whose binary data is decoded.
import { application } from './application';
import { AREA_NOTICE } from './area-notice';
import { type Field, flag, nonZero, number, spare, text, upTo } from './field';
import type { Form } from './form';
import { MET_HYDRO_FORMS } from './met-hydro';

function voltage(name: string): Field {
  return nonZero(name, 10, 'Volts.', { per: 20 });
}

export const APPLICATION_FORMS: Form[] = [
  ...MET_HYDRO_FORMS,
  AREA_NOTICE,
  application(
    'PersonsOnBoard',
    'persons-on-board',
    [
      [1, 16],
      [1, 40],
    ],
    'Persons on board',
    [nonZero('personsOnBoard', 13, 'Crew included; 8191 means that or more.'), spare(3)],
  ),
  application('InlandStaticData', 'inland-static-data', [[200, 10]], 'Inland ship static and voyage data', [
    text('eni', 8, 'The European vessel identification number.'),
    nonZero('length', 13, 'Metres.', { per: 10, valid: [1, 8000] }),
    nonZero('beam', 10, 'Metres.', { per: 10, valid: [1, 1000] }),
    nonZero('inlandShipType', 14, 'The ERI type of the ship or convoy.'),
    upTo('hazardousCargo', 3, 4, '0 to 3 blue cones; 4 the B flag.', { none: 5 }),
    nonZero('draught', 11, 'Metres.', { per: 100, valid: [1, 2000] }),
    nonZero('loadStatus', 2, 'As sent: the inland standard has 1 for loaded and 2 for unloaded.', {
      valid: [1, 2],
    }),
    flag('speedReliable', 'The speed comes from an approved sensor.'),
    flag('courseReliable', 'The course comes from an approved sensor.'),
    flag('headingReliable', 'The heading comes from an approved sensor.'),
    spare(8),
  ]),
  application(
    'InlandPersonsOnBoard',
    'inland-persons-on-board',
    [[200, 55]],
    'Persons on board an inland ship',
    [
      upTo('crew', 8, 254, 'Crew members.'),
      upTo('passengers', 13, 8190, 'Passengers.'),
      upTo('personnel', 8, 254, 'Other personnel.'),
      spare(51),
    ],
  ),
  application(
    'AidMonitoring',
    'aid-monitoring',
    [
      [235, 10],
      [250, 10],
    ],
    'Monitoring of an aid to navigation',
    [
      voltage('supplyVoltage'),
      voltage('externalVoltage1'),
      voltage('externalVoltage2'),
      number('raconStatus', 2, '0 none fitted, 1 not monitored, 2 working, 3 faulty.'),
      number('lightStatus', 2, '0 none or not monitored, 1 on, 2 off, 3 faulty.'),
      flag('alarm', 'The aid is not in good health.'),
      number('digitalInputs', 8, 'One bit for each external input.'),
      flag('offPosition', 'The aid has left its place.'),
      spare(4),
    ],
  ),
];
