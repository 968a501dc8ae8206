import type { PartitionContext } from '@trimodal/processing';
import { sumOf } from '../lists';
import {
  DAILY_ALLOWANCES,
  DRIVER_HOURLY_RATES,
  HOURLY_RATE,
  NIGHT_ALLOWANCES,
  SURCHARGES,
} from './parameters';
import type { SettlementPay, SettlementTimes, TimeInCountry } from './result';

export function hourlyRateOf(context: PartitionContext): number {
  const own = context.parameter(DRIVER_HOURLY_RATES);
  return (
    (Object.hasOwn(own, context.partitionKey) ? own[context.partitionKey] : undefined) ??
    context.parameter(HOURLY_RATE)
  );
}

/** Half a cent goes up, even where binary fractions put it a hair below. */
export function roundMoney(amount: number): number {
  return Math.round(amount * 100 + 1e-6) / 100;
}

export function payOf(
  times: SettlementTimes,
  countries: readonly TimeInCountry[],
  context: PartitionContext,
): SettlementPay {
  const hourlyRate = hourlyRateOf(context);
  const forTime = (seconds: number, percent: number): number =>
    roundMoney((seconds * hourlyRate * percent) / 360_000);
  const allowance = (parameter: typeof DAILY_ALLOWANCES, count: 'allowanceDays' | 'nightsAway'): number => {
    const rates = context.parameter(parameter);
    return roundMoney(sumOf(countries, (it) => it[count] * (rates[it.country] ?? rates['*'] ?? 0)));
  };
  const amounts = {
    basePay: forTime(times.paidSeconds, 100),
    nightPay: forTime(times.nightSeconds, context.parameter(SURCHARGES.night)),
    sundayPay: forTime(times.sundaySeconds, context.parameter(SURCHARGES.sunday)),
    holidayPay: forTime(times.holidaySeconds, context.parameter(SURCHARGES.holiday)),
    overtimePay: forTime(times.overtimeSeconds, context.parameter(SURCHARGES.overtime)),
    dailyAllowance: allowance(DAILY_ALLOWANCES, 'allowanceDays'),
    nightAllowance: allowance(NIGHT_ALLOWANCES, 'nightsAway'),
  };
  return { ...amounts, totalPay: roundMoney(sumOf(Object.values(amounts), (amount) => amount)) };
}
