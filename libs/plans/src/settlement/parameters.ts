import { ACTIVITY_TYPES, type ActivityType } from '@trimodal/events';
import { numberParameter, type Parameter } from '@trimodal/processing';
import { nightWindowParameter } from '../calendar/night';
import { placesParameter } from '../places/known-places';

const COUNTRY = /^[A-Z]{2}$/;
const MAX_AMOUNT = 1_000_000;

export const PAID_ACTIVITIES: Parameter<ActivityType[]> = {
  name: 'paidActivities',
  type: 'array',
  default: ['DRIVE', 'WORK', 'AVAILABILITY'],
  description: 'The activities that are paid.',
  expected: 'a list of DRIVE, WORK and AVAILABILITY',
  accepts: (value) =>
    Array.isArray(value) &&
    value.every((type: ActivityType) => ACTIVITY_TYPES.includes(type) && type !== 'BREAK_REST'),
};

export const PAID_BREAK_MINUTES = numberParameter(
  { name: 'paidBreakMinutes', default: 0, description: 'A break that is shorter than this is paid.' },
  { min: 0, max: 6 * 60 },
);

export const NIGHT_WINDOW = nightWindowParameter(
  ['22:00', '06:00'],
  'When night hours begin and end, in `timeZone`.',
);

export const HOLIDAYS: Parameter<string[]> = {
  name: 'holidays',
  type: 'array',
  default: [],
  description: 'The public holidays.',
  expected: 'a list of dates, such as ["2026-05-01"]',
  accepts: (value) => Array.isArray(value) && value.every(isDate),
};

function isDate(value: unknown): boolean {
  return typeof value === 'string' && new Date(value).toJSON() === `${value}T00:00:00.000Z`;
}

function hours(name: string, byDefault: number, max: number, description: string): Parameter<number> {
  return numberParameter({ name, default: byDefault, description }, { min: 0, max });
}

export const DAILY_OVERTIME = hours(
  'dailyOvertimeAfterHours',
  8,
  25,
  'Paid time beyond this in a day is overtime.',
);
export const WEEKLY_OVERTIME = hours(
  'weeklyOvertimeAfterHours',
  40,
  169,
  'Other paid time beyond this in a week is overtime.',
);
export const ALLOWANCE_AFTER = hours(
  'allowanceAfterHours',
  8,
  25,
  'A day with more time away than this, or next to a night away, earns the daily allowance.',
);

export const HOME_BASES = placesParameter(
  'homeBases',
  'The depots. A rest that is taken elsewhere is away from home.',
);

export const HOME_COUNTRY: Parameter<string> = {
  name: 'homeCountry',
  type: 'string',
  default: '',
  description: 'A rest in another country is away from home, even with the card out.',
  expected: 'a country code in upper case, such as AT',
  accepts: (value) => value === '' || (typeof value === 'string' && COUNTRY.test(value)),
};

export const CURRENCY: Parameter<string> = {
  name: 'currency',
  type: 'string',
  default: 'EUR',
  description: 'The currency of all rates and amounts.',
  expected: 'a currency code in upper case, such as EUR',
  accepts: (value) => typeof value === 'string' && /^[A-Z]{3}$/.test(value),
};

export const HOURLY_RATE = numberParameter(
  { name: 'hourlyRate', default: 0, description: 'The pay for an hour.' },
  { min: 0, max: MAX_AMOUNT },
);

function amounts(
  name: string,
  description: string,
  keys: string,
  isKey: (key: string) => boolean,
): Parameter<Partial<Record<string, number>>> {
  return {
    name,
    type: 'object',
    default: {},
    description,
    expected: `amounts from 0 to ${MAX_AMOUNT} by ${keys}`,
    accepts: (value) =>
      typeof value === 'object' &&
      !Array.isArray(value) &&
      Object.entries(value as object).every(
        ([key, amount]) => isKey(key) && typeof amount === 'number' && amount >= 0 && amount <= MAX_AMOUNT,
      ),
  };
}

export const DRIVER_HOURLY_RATES = amounts(
  'driverHourlyRates',
  'The drivers whose rate is not `hourlyRate`.',
  'driver key, such as {"12:12345678901234":18.5}',
  (key) => /^\d+:./.test(key),
);

function byCountry(name: string, description: string): Parameter<Partial<Record<string, number>>> {
  const keys = 'country code in upper case, with * for all others, such as {"DE":28,"*":36}';
  return amounts(name, description, keys, (key) => key === '*' || COUNTRY.test(key));
}

export const DAILY_ALLOWANCES = byCountry('dailyAllowances', 'The allowance for a day away, by country.');
export const NIGHT_ALLOWANCES = byCountry('nightAllowances', 'The allowance for a night away, by country.');

function surcharge(kind: string, what: string): Parameter<number> {
  const description = `What is added for ${what}, in percent of the hourly rate.`;
  return numberParameter({ name: `${kind}SurchargePercent`, default: 0, description }, { min: 0, max: 1000 });
}

export const SURCHARGES = {
  night: surcharge('night', 'night hours'),
  sunday: surcharge('sunday', 'Sunday hours'),
  holiday: surcharge('holiday', 'hours on a holiday'),
  overtime: surcharge('overtime', 'overtime'),
};
