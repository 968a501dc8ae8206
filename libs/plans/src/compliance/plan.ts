import {
  byStart,
  type Execution,
  gapsIn,
  lengthMs,
  MINUTE_MS,
  overlaps,
  type PartitionContext,
  type Plan,
} from '@trimodal/processing';
import { clockIn } from '../calendar/clock';
import { TIME_ZONE } from '../calendar/time-zone';
import { sumOf } from '../lists';
import { conditionIntervals } from '../pairing/condition-intervals';
import { TIMELINE_MODULES } from '../timeline/modules';
import { INFRINGEMENT_COLUMNS } from './infringement-columns';
import {
  activitiesOf,
  driversHoursRules,
  driverStanding,
  restRecognition,
  workingTimeRules,
} from './modules';
import { REFERENCE_PERIOD_MONTHS } from './parameters';
import {
  compensationOf,
  infringementOf,
  openingRests,
  rangeOf,
  recognisedRestOf,
  wholeSpanOf,
} from './present';
import type { DriverComplianceResult, MissingManualEntry } from './result';
import { lastWeekOf, WEEK_MS, weekOf, weekSpan } from '../calendar/weeks';
import { referencePeriodOf } from './working-time';

export const driverCompliancePlan: Plan<DriverComplianceResult> = {
  key: 'driver-compliance-v1',
  aliases: [],
  description:
    'Infringements of Regulation (EC) 561/2006 and Directive 2002/15/EC, with the rests recognised, ' +
    'the compensation owed and the driving time left.',
  strategies: ['DRIVER'],
  input: {
    domains: ['DRIVER_ACTIVITY', 'SPECIFIC_CONDITION'],
    // The period's first week may have to repay the third week before it, whose rest is judged with the weeks before that.
    beforeMs: 6 * WEEK_MS,
    // Its last week is the first of a fortnight, and may end in a rest that goes on.
    afterMs: 2 * WEEK_MS,
    earliestMs: startOfAveraging,
  },
  modules: [
    ...TIMELINE_MODULES,
    conditionIntervals,
    restRecognition,
    driversHoursRules,
    workingTimeRules,
    driverStanding,
  ],
  result: complianceResult,
  table: {
    columns: INFRINGEMENT_COLUMNS,
    rows: (result) => result.infringements,
  },
};

/** A whole reference period is needed only if the period touches its last week. */
function startOfAveraging({ period, parameters }: Execution): number {
  const months = parameters[REFERENCE_PERIOD_MONTHS.name] as number;
  const reference = referencePeriodOf(weekOf(period.startMs), months);
  return reference.endMs <= weekSpan(lastWeekOf(period)).endMs ? reference.startMs : period.startMs;
}

function complianceResult(context: PartitionContext): DriverComplianceResult {
  const standing = context.outputOf(driverStanding);
  const compensationOwed = standing?.debts.map(compensationOf) ?? [];
  return {
    ...verdictsOf(context),
    compensationOwedMinutes: sumOf(compensationOwed, ({ minutes }) => minutes),
    compensationOwed,
    drivingTimeLeft: standing?.timeLeft ?? null,
    missingManualEntries: missingManualEntries(context),
  };
}

function verdictsOf(context: PartitionContext): Pick<DriverComplianceResult, 'infringements' | 'rests'> {
  const rested = context.outputOf(restRecognition);
  if (!rested) return { infringements: [], rests: [] };
  const { record, daily } = rested;
  const clock = clockIn(context.parameter(TIME_ZONE));
  return {
    infringements: [...context.outputOf(driversHoursRules), ...context.outputOf(workingTimeRules)]
      .sort(byStart)
      .map((finding) => infringementOf(finding, record, clock)),
    rests: [...openingRests(record), ...daily.rests]
      .filter((rest) => overlaps(wholeSpanOf(rest), context.period))
      .map((rest) => recognisedRestOf(rest, record)),
  };
}

/** The card must account for all of the driver's time, whatever other sources know of it. */
function missingManualEntries(context: PartitionContext): MissingManualEntry[] {
  const onCard = activitiesOf(context)
    .flatMap((activity) => activity.pieces)
    .filter((piece) => piece.sourceKind === 'DRIVER_CARD');
  if (onCard.length === 0) return [];
  return gapsIn({ startMs: onCard[0].startMs, endMs: onCard[onCard.length - 1].endMs }, onCard)
    .filter((gap) => lengthMs(gap) > MINUTE_MS && overlaps(gap, context.period))
    .map((gap) => ({ ...rangeOf(gap), minutes: Math.round(lengthMs(gap) / MINUTE_MS) }));
}
