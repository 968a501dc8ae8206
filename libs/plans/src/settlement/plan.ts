import { EVIDENCE_DOMAINS } from '@trimodal/events';
import { compareText, DAY_MS, groupBy, type Plan } from '@trimodal/processing';
import { supportEvidenceNormalization, vehicleEvidenceAttachment } from '../evidence/modules';
import { sumOf } from '../lists';
import { TIMELINE_MODULES } from '../timeline/modules';
import { vehicleUsageMerge } from '../vehicle-usage/modules';
import { settlementDays } from './days';
import { CURRENCY } from './parameters';
import { hourlyRateOf, roundMoney } from './pay';
import type { DriverSettlementResult } from './result';
import { driverTours } from './tours';

const TIMES = [
  'paidSeconds',
  'driveSeconds',
  'workSeconds',
  'availabilitySeconds',
  'nightSeconds',
  'sundaySeconds',
  'holidaySeconds',
  'overtimeSeconds',
  'unknownSeconds',
  'awaySeconds',
  'nightsAway',
] as const;

const AMOUNTS = [
  'basePay',
  'nightPay',
  'sundayPay',
  'holidayPay',
  'overtimePay',
  'dailyAllowance',
  'nightAllowance',
  'totalPay',
] as const;

export const driverSettlementPlan: Plan<DriverSettlementResult> = {
  key: 'driver-settlement-v1',
  aliases: [],
  description:
    'Paid time, night, Sunday and overtime hours, and time and nights away by country, priced for each day.',
  strategies: ['DRIVER'],
  input: {
    domains: ['DRIVER_ACTIVITY', 'VEHICLE_USAGE', ...EVIDENCE_DOMAINS],
    // Overtime needs the whole of the first week, and a weekend away the shift after it.
    beforeMs: 8 * DAY_MS,
    afterMs: 4 * DAY_MS,
  },
  modules: [
    ...TIMELINE_MODULES,
    vehicleUsageMerge,
    vehicleEvidenceAttachment,
    supportEvidenceNormalization,
    driverTours,
    settlementDays,
  ],
  parameters: [CURRENCY],

  result(context) {
    const { days, nights } = context.outputOf(settlementDays);
    const byCountry = groupBy(
      days.flatMap((day) => day.countries),
      (it) => it.country,
    );
    return {
      currency: context.parameter(CURRENCY),
      hourlyRate: hourlyRateOf(context),
      totals: { ...sums(days, TIMES), ...sums(days, AMOUNTS, roundMoney) },
      countries: [...byCountry]
        .sort(([a], [b]) => compareText(a, b))
        .map(([country, rows]) => ({
          country,
          ...sums(rows, ['awaySeconds', 'paidSeconds', 'nightsAway', 'allowanceDays']),
        })),
      days,
      nights,
    };
  },

  table: {
    columns: ['date', ...TIMES, 'countries', 'allowanceCountry', 'nightCountry', ...AMOUNTS, 'currency'],
    rows: ({ days, currency }) =>
      days.map((day) => ({
        ...day,
        countries: day.countries.map((it) => it.country).join(' '),
        allowanceCountry: day.countries.find((it) => it.allowanceDays > 0)?.country,
        nightCountry: day.countries.find((it) => it.nightsAway > 0)?.country,
        currency,
      })),
  },
};

function sums<Name extends string>(
  rows: readonly Record<NoInfer<Name>, number>[],
  names: readonly Name[],
  round = (sum: number): number => sum,
): Record<Name, number> {
  return Object.fromEntries(names.map((name) => [name, round(sumOf(rows, (row) => row[name]))])) as Record<
    Name,
    number
  >;
}
