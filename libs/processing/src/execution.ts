import type { Partitioning, Plan } from './module';
import {
  booleanParameter,
  choiceParameter,
  fieldProblem,
  type FieldProblem,
  InvalidRequestError,
  numberParameter,
  type Parameter,
  resolveParameters,
} from './parameters';
import { SHAPING } from './shaping';
import type { Span } from './time';

export interface ExecutionRequest {
  period: Span;
  partitioning?: Partial<Partitioning>;
  parameters?: Record<string, unknown>;
}

/** A checked request with its defaults filled in. It is plain data, so it can travel to a worker or over Kafka. */
export interface Execution {
  period: Span;
  partitioning: Partitioning;
  parameters: Record<string, unknown>;
}

/** Those of its modules, its own, and the shaping flags. */
export function parametersOf(plan: Plan): Parameter[] {
  const ofModules = plan.modules.flatMap((module) => module.parameters ?? []);
  return [...new Set([...ofModules, ...(plan.parameters ?? []), ...Object.values(SHAPING)])];
}

function partitioningOptionsOf(plan: Plan): Parameter[] {
  return [
    choiceParameter(
      { name: 'strategy', default: plan.strategies[0], description: 'What one partition is.' },
      plan.strategies,
    ),
    booleanParameter({
      name: 'includeAllPartitions',
      default: false,
      description: 'Also return drivers found only through a shared vehicle, and empty partitions.',
    }),
    booleanParameter({
      name: 'attachVehicleEvidence',
      default: true,
      description: 'Give a vehicle-only event to the driver who used the vehicle then.',
    }),
    numberParameter(
      {
        name: 'vehicleEvidencePaddingMinutes',
        default: 15,
        description: 'How far before and after a vehicle use its evidence may lie.',
      },
      { min: 0, max: 24 * 60 },
    ),
    booleanParameter({
      name: 'includeDebug',
      default: true,
      description: 'False leaves out `result.partitionDebug`.',
    }),
  ];
}

/** @throws InvalidRequestError naming every field that is wrong */
export function prepareExecution(plan: Plan, request: ExecutionRequest): Execution {
  const { period } = request;
  const partitioning = resolveParameters(
    'partitioning.',
    partitioningOptionsOf(plan),
    request.partitioning ?? {},
  );
  const parameters = resolveParameters('parameters.', parametersOf(plan), request.parameters ?? {});
  const problems = [...partitioning.problems, ...parameters.problems, ...problemsWithPeriod(period)];
  if (problems.length > 0) throw new InvalidRequestError(problems);
  return {
    period,
    partitioning: partitioning.values as unknown as Partitioning,
    parameters: parameters.values,
  };
}

export function problemsWithPeriod({ startMs, endMs }: Span): FieldProblem[] {
  return startMs < endMs ? [] : [fieldProblem('occurredTo', 'must be later than occurredFrom')];
}
