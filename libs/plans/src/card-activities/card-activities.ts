import type { CanonicalEvent, RuntimeEvent } from '@trimodal/events';
import {
  ExecutionSummary,
  formatInstant,
  HOUR_MS,
  InvalidRequestError,
  numberParameter,
  orderEvents,
  type Plan,
  prepareExecution,
  problemsWithPeriod,
  resolveParameters,
  runPartition,
  type Span,
  touches,
  widened,
} from '@trimodal/processing';
import { sourceRowsOf } from '../pairing/source-rows';
import { MERGE_GAP_SECONDS } from '../timeline/modules';
import { spanOfEvents } from '../timeline/spans';
import { type Totals, totalsOf } from '../timeline/totals';
import { OPERATING_PERIOD_SPLIT_REST_HOURS, SIGNIFICANT_DRIVING_MINUTES } from '../working-time/parameters';
import { DriverWorkingTimeProcessingCore } from '../working-time/plan';
import { TimelinePresenter } from '../working-time/present-timeline';
import { drivingDerivedProjections } from '../working-time/projections';
import type {
  ActivityIntervalDto,
  DrivingTimeInterruptionEvaluation,
  OperatingTimePeriodDto,
} from '../working-time/result';

/** The stored events that card activities are read from. */
export const CARD_ACTIVITY_EVENTS = {
  provider: 'TACHOGRAPH',
  sourceKind: 'DRIVER_CARD',
  extractionCode: 'CARD_ACTIVITY',
  eventDomain: 'DRIVER_ACTIVITY',
} as const;

const GUARD_HOURS = numberParameter(
  { name: 'guardHours', default: 24, description: 'How much is loaded before and after the period.' },
  { min: 0, max: 366 * 24 },
);

export const CARD_ACTIVITY_PARAMETERS = [
  GUARD_HOURS,
  SIGNIFICANT_DRIVING_MINUTES,
  MERGE_GAP_SECONDS,
  OPERATING_PERIOD_SPLIT_REST_HOURS,
];

export interface CardActivitiesRequest {
  period: Span;
  /** By the names of `CARD_ACTIVITY_PARAMETERS`. */
  parameters?: Record<string, unknown>;
}

interface CardActivitiesEvaluation {
  /** Merged over the whole guard window, and then clipped to the period. */
  activities: ActivityIntervalDto[];
  operatingTimePeriods: OperatingTimePeriodDto[];
  /** Over the whole period. */
  drivingTimeInterruptionEvaluation: DrivingTimeInterruptionEvaluation;
  /** The totals of the whole period. */
  workResultPerDriver: Totals;
  /** The same totals. */
  workingOperationTimesPerEmployee: Totals;
}

export interface DriverCardActivitiesDto extends CardActivitiesEvaluation {
  /** The point events of every activity that touches the guard window, in time order. */
  raw: CanonicalEvent[];
  warnings: string[];
}

/** The modules of the working-time plan, with another view of their output. */
const PLAN: Plan<CardActivitiesEvaluation> = {
  ...DriverWorkingTimeProcessingCore,
  result(context) {
    const [projection] = context.outputOf(drivingDerivedProjections);
    const timeline = new TimelinePresenter(projection, context);
    const totals = totalsOf([projection.activities], context.period);
    return {
      activities: timeline.activities(),
      operatingTimePeriods: timeline.operatingPeriods(),
      drivingTimeInterruptionEvaluation: timeline.drivingEvaluation(),
      workResultPerDriver: totals,
      workingOperationTimesPerEmployee: totals,
    };
  },
  table: { columns: [], rows: () => [] },
};

/**
 * What to load: every activity that touches this window, with both its events.
 *
 * @throws InvalidRequestError
 */
export function guardWindow({ period, parameters = {} }: CardActivitiesRequest): Span {
  const resolved = resolveParameters('', CARD_ACTIVITY_PARAMETERS, parameters);
  const problems = [...resolved.problems, ...problemsWithPeriod(period)];
  if (problems.length > 0) throw new InvalidRequestError(problems);
  const guardMs = (resolved.values[GUARD_HOURS.name] as number) * HOUR_MS;
  return widened(period, guardMs);
}

/**
 * @param events of one driver. Those that are no card activity, or lie outside the guard window, are ignored.
 * @throws InvalidRequestError
 */
export function cardActivities(
  events: readonly RuntimeEvent[],
  request: CardActivitiesRequest,
): DriverCardActivitiesDto {
  const raw = touching(orderEvents(events.filter(isCardActivity)), guardWindow(request));
  const { guardHours, ...parameters } = request.parameters ?? {};
  const execution = prepareExecution(PLAN, {
    period: request.period,
    partitioning: { includeAllPartitions: true },
    parameters,
  });
  const key = raw.at(0)?.driverKey ?? '';
  // Even an empty partition has an outcome when all are included.
  const { partitionResult, moduleResults } = runPartition(PLAN, { key, events: raw }, execution)!;
  const summary = new ExecutionSummary(PLAN);
  summary.add(key, moduleResults);
  return { raw: raw.map(toCanonicalEvent), ...partitionResult.result, warnings: summary.warnings };
}

function isCardActivity(event: RuntimeEvent): boolean {
  return Object.entries(CARD_ACTIVITY_EVENTS).every(
    ([field, value]) => event[field as keyof RuntimeEvent] === value,
  );
}

function touching(ordered: RuntimeEvent[], window: Span): RuntimeEvent[] {
  const kept = new Set(
    sourceRowsOf(ordered)
      .filter((row) => touches(spanOfEvents(row), window))
      .flat(),
  );
  return ordered.filter((event) => kept.has(event));
}

function toCanonicalEvent({ occurredAtMs, ...rest }: RuntimeEvent): CanonicalEvent {
  return { ...rest, occurredAt: formatInstant(occurredAtMs) };
}
