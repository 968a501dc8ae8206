import { type Module, overlaps, type PartitionContext } from '@trimodal/processing';
import { nightOf } from '../calendar/night';
import { TIME_ZONE } from '../calendar/time-zone';
import { conditionIntervals } from '../pairing/condition-intervals';
import { activityTimeline } from '../timeline/modules';
import type { Activity } from '../timeline/timeline';
import { drivingWithoutBreak, workWithoutBreak } from './breaks';
import { timesUnder } from './conditions';
import { type DailyRests, recogniseDailyRests } from './daily-rest';
import { dailyDriving, weeklyDriving } from './driving';
import type { Finding } from './finding';
import { lateWeeklyRests } from './late-weekly-rest';
import {
  INTERNATIONAL_GOODS_TRANSPORT,
  NIGHT_WINDOW,
  REFERENCE_PERIOD_MONTHS,
  UNKNOWN_TIME_AS,
} from './parameters';
import { type DriverRecord, recordOf, type Stretch } from './record';
import type { DrivingTimeLeft } from './result';
import { type Shift, shiftsOf } from './shifts';
import { drivingTimeLeft } from './time-left';
import type { Debt } from './weekly-readings';
import { judgeWeeklyRests, type WeeklyRests } from './weekly-rest';
import { averageWork, nightWork, shortWorkBreaks, weeklyWork } from './working-time';

/** A driver's record with its rests worked out. */
export interface Rested {
  record: DriverRecord;
  daily: DailyRests;
  weekly: WeeklyRests;
  shifts: Shift[];
}

export const restRecognition: Module<Rested | undefined> = {
  key: 'rest-recognition',
  engine: 'TYPESCRIPT',
  description: 'Finds the daily and weekly rests, and the shifts between them.',
  parameters: [UNKNOWN_TIME_AS, INTERNATIONAL_GOODS_TRANSPORT],
  needs: [activityTimeline, conditionIntervals],
  run(context) {
    const rested = restedUntil(context, Infinity);
    context.count('rests', rested?.daily.rests.length ?? 0);
    return rested;
  },
};

export const driversHoursRules = rulesModule(
  {
    key: 'drivers-hours-rules',
    description: 'Checks driving, breaks and rests against Regulation (EC) 561/2006.',
  },
  ({ record, daily, weekly, shifts }) => [
    ...drivingWithoutBreak(record),
    ...dailyDriving(record, shifts).findings,
    ...weeklyDriving(record),
    ...daily.findings,
    ...lateWeeklyRests(record, daily.rests),
    ...weekly.findings,
  ],
);

export const workingTimeRules = rulesModule(
  {
    key: 'working-time-rules',
    description: 'Checks working time against Directive 2002/15/EC.',
    parameters: [TIME_ZONE, NIGHT_WINDOW, REFERENCE_PERIOD_MONTHS],
  },
  ({ record, shifts }, context) => {
    const night = nightOf(context.parameter(NIGHT_WINDOW), context.parameter(TIME_ZONE));
    return [
      ...workWithoutBreak(record),
      ...shortWorkBreaks(record, shifts),
      ...weeklyWork(record),
      ...averageWork(record, context.parameter(REFERENCE_PERIOD_MONTHS)),
      ...nightWork(record, shifts, night),
    ];
  },
);

export const driverStanding: Module<{ timeLeft: DrivingTimeLeft; debts: readonly Debt[] } | undefined> = {
  key: 'driver-standing',
  engine: 'TYPESCRIPT',
  description:
    'Works out the driving time left and the compensation owed, as of the last data in the period.',
  needs: [restRecognition],
  run(context) {
    const { endMs } = context.period;
    const whole = context.outputOf(restRecognition);
    const rested = whole && whole.record.endMs > endMs ? restedUntil(context, endMs) : whole;
    return rested && { timeLeft: drivingTimeLeft(rested.record, rested.daily), debts: rested.weekly.debts };
  },
};

/** A module that gives the findings that overlap the period. */
function rulesModule(
  about: Pick<Module, 'key' | 'description' | 'parameters'>,
  check: (rested: Rested, context: PartitionContext) => Finding[],
): Module<Finding[]> {
  return {
    ...about,
    engine: 'TYPESCRIPT',
    needs: [restRecognition],
    run(context) {
      const rested = context.outputOf(restRecognition);
      const findings = (rested ? check(rested, context) : []).filter((found) =>
        overlaps(found, context.period),
      );
      context.count('infringements', findings.length);
      return findings;
    },
  };
}

function restedUntil(context: PartitionContext, untilMs: number): Rested | undefined {
  const conditions = context.outputOf(conditionIntervals);
  const activities = activitiesOf(context);
  const pieces = activities.flatMap((activity) => activity.pieces);
  const recorded = {
    activities: activities.flatMap(stretchesOf),
    ferries: timesUnder('FERRY_TRAIN', conditions, pieces),
    outOfScope: timesUnder('OUT_OF_SCOPE', conditions, pieces),
  };
  const record = recordOf(recorded, context.parameter(UNKNOWN_TIME_AS), untilMs);
  if (!record) return undefined;
  const daily = recogniseDailyRests(record);
  const weekly = judgeWeeklyRests(record, daily.rests, context.parameter(INTERNATIONAL_GOODS_TRANSPORT));
  return { record, daily, weekly, shifts: shiftsOf(record, daily.rests) };
}

export function activitiesOf(context: PartitionContext): Activity[] {
  return context.outputOf(activityTimeline).timelines[0].activities;
}

/** The second driver may come or go during an activity. */
function stretchesOf({ activityType, pieces, endMs }: Activity): Stretch[] {
  return pieces.map(({ startMs, crew }, i) => ({
    startMs,
    endMs: pieces[i + 1]?.startMs ?? endMs,
    activity: activityType,
    crew,
  }));
}
