// Weather and sea state. IMO SN.1/Circ.289 replaced the layout of SN/Circ.236, and both are on the air.
import { application } from './application';
import { ACCURACY, dayAndTime, direction, latitude, longitude } from './common';
import { type Field, flag, number, optional, type Range, spare, upTo } from './field';
import type { Form } from './form';

const CELSIUS = 'Degrees Celsius.';
const TREND = '0 steady, 1 falling, 2 rising.';

const TIME_AND_WIND = [
  ...dayAndTime('day', 'hour', 'minute'),
  upTo('windSpeed', 7, 126, 'Knots, the mean of 10 minutes.'),
  upTo('windGust', 7, 126, 'Knots.'),
  direction('windDirection'),
  direction('windGustDirection'),
];
const HUMIDITY = upTo('humidity', 7, 100, 'Per cent.', { none: 101 });
const PRESSURE_TREND = upTo('airPressureTrend', 2, 2, TREND);

function current(suffix: string): Field[] {
  return [
    upTo(`currentSpeed${suffix}`, 8, 251, 'Knots.', { per: 10 }),
    direction(`currentDirection${suffix}`),
  ];
}

function waves(kind: string): Field[] {
  return [
    upTo(`${kind}Height`, 8, 251, 'Metres.', { per: 10 }),
    upTo(`${kind}Period`, 6, 60, 'Seconds.'),
    direction(`${kind}Direction`),
  ];
}

const WATER_MOVEMENT = [
  upTo('waterLevelTrend', 2, 2, TREND),
  ...current(''),
  ...['2', '3'].flatMap((n) => [...current(n), upTo(`currentDepth${n}`, 5, 30, 'Metres.')]),
  ...waves('wave'),
  ...waves('swell'),
  upTo('seaState', 4, 12, 'Beaufort.', { none: 13 }),
];

/** Some stations end the message a byte early, which must not cost the readings before. */
const PRECIPITATION_TO_ICE = optional(
  upTo('precipitation', 3, 6, '1 rain, 2 thunderstorm, 3 freezing rain, 4 mixed or ice, 5 snow.'),
  upTo('salinity', 9, 501, 'Parts per thousand.', { per: 10, none: 510 }),
  upTo('ice', 2, 1, '0 no, 1 yes.'),
);

function signedTemperature(name: string, bits: number, valid: Range, none: number): Field {
  return number(name, bits, CELSIUS, { signed: true, per: 10, valid, none });
}

export const MET_HYDRO_FORMS: Form[] = [
  application('LegacyMetHydro', 'legacy-met-hydro', [[1, 11]], 'Weather and sea state (SN/Circ.236)', [
    latitude(1000),
    longitude(1000),
    ...TIME_AND_WIND,
    upTo('airTemperature', 11, 1200, CELSIUS, { per: 10, bias: -600 }),
    HUMIDITY,
    upTo('dewPoint', 10, 700, CELSIUS, { per: 10, bias: -200 }),
    upTo('airPressure', 9, 400, 'Hectopascals.', { bias: 800 }),
    PRESSURE_TREND,
    upTo('visibility', 8, 250, 'Nautical miles.', { per: 10 }),
    upTo('waterLevel', 9, 400, 'Metres above chart datum.', { per: 10, bias: -100 }),
    ...WATER_MOVEMENT,
    upTo('waterTemperature', 10, 600, CELSIUS, { per: 10, bias: -100 }),
    ...PRECIPITATION_TO_ICE,
    spare(6),
  ]),
  application('MetHydro', 'met-hydro', [[1, 31]], 'Weather and sea state (SN.1/Circ.289)', [
    longitude(1000),
    latitude(1000),
    ACCURACY,
    ...TIME_AND_WIND,
    signedTemperature('airTemperature', 11, [-600, 600], -1024),
    HUMIDITY,
    signedTemperature('dewPoint', 10, [-200, 500], 501),
    upTo('airPressure', 9, 402, 'Hectopascals; 799 means that or less, 1201 that or more.', { bias: 799 }),
    PRESSURE_TREND,
    flag('visibilityGreater', "The visibility is beyond the instrument's range."),
    upTo('visibility', 7, 126, 'Nautical miles.', { per: 10 }),
    upTo('waterLevel', 12, 4000, 'Metres above chart datum.', { per: 100, bias: -1000, none: 4001 }),
    ...WATER_MOVEMENT,
    signedTemperature('waterTemperature', 10, [-100, 500], 501),
    ...PRECIPITATION_TO_ICE,
    spare(10),
  ]),
];
