import { randomUUID } from 'node:crypto';
import { Injectable, type Type } from '@nestjs/common';
import { Config } from '@trimodal/config';
import {
  type Execution,
  InvalidRequestError,
  type Plan,
  PlanRegistry,
  prepareExecution,
  UnknownPlanError,
} from '@trimodal/processing';
import type { Caller } from '@trimodal/service';
import { isObject } from '../requests/json';
import { Refusal } from '../requests/refusal';
import { periodOf } from '../requests/scope';
import { problemsIn, validated } from '../requests/validated';
import { Workers } from '../workers/workers';
import { chooseSources, selectionProblems } from './choose-sources';
import type { ExecutionJob, PlannedExecution } from './job';
import { ExecutionRequest, ProfileRequest, type SourceSelection } from './requests';

/** Stands in where a request has no period, so that its parameters can be checked all the same. */
const SOME_PERIOD = { startMs: 0, endMs: 1 };

/** Turns a request into a job and its partitions. */
@Injectable()
export class Planner {
  constructor(
    private readonly config: Config,
    private readonly plans: PlanRegistry,
    private readonly workers: Workers,
  ) {}

  async execution(body: unknown, caller: Caller): Promise<PlannedExecution> {
    const { request, plan, execution } = await this.read(ExecutionRequest, body, 'processingPlanKey');
    return this.plan(newJob(plan, execution), request.sourceSelection, 'sourceSelection.', caller);
  }

  async profile(body: unknown, caller: Caller): Promise<PlannedExecution> {
    const isEmpty = isObject(body) && isObject(body.scope) && Object.keys(body.scope).length === 0;
    const given = isEmpty ? { ...body, scope: undefined } : body;
    const { request, plan, execution } = await this.read(ProfileRequest, given, 'profileKey');
    const job = { ...newJob(plan, execution), profileKey: request.profileKey };
    if (request.scope) return this.plan(job, request.scope, 'scope.', caller);
    return { job, partitionKeys: [], warnings: ['The scope is empty, so no events were selected'] };
  }

  /** One refusal names the faults of the selection and of the plan's parameters together. */
  private async read<Request>(
    type: Type<Request>,
    body: unknown,
    planField: keyof Request & string,
  ): Promise<{ request: Request; plan: Plan; execution: Execution }> {
    const problems: string[] = [];
    const request = await validated(type, body).catch(
      (error: unknown) => void problems.push(...problemsIn(error)),
    );
    const {
      [planField]: name,
      partitioning,
      parameters,
    } = isObject(body) ? body : ({} as Record<string, unknown>);
    try {
      if (typeof name === 'string') {
        const plan = this.plans.get(name.slice(0, 200));
        const execution = prepareExecution(plan, {
          period: SOME_PERIOD,
          partitioning: isObject(partitioning) ? partitioning : {},
          parameters: isObject(parameters) ? parameters : {},
        });
        if (request) return { request, plan, execution };
      }
    } catch (error) {
      if (error instanceof InvalidRequestError)
        problems.push(...error.problems.map(({ message }) => message));
      else if (!(error instanceof UnknownPlanError)) throw error;
      else if (problems.length === 0) throw new Refusal(404, error.message);
      else problems.push(`${planField}: ${error.message}`);
    }
    throw new Refusal(400, problems);
  }

  private async plan(
    job: ExecutionJob,
    selection: SourceSelection,
    path: string,
    caller: Caller,
  ): Promise<PlannedExecution> {
    const { tenantKey, driverKey, driverKeys = [], vehicleKeys = [], expandVehicleEvents = true } = selection;
    caller.requireTenant(tenantKey);
    const problems = selectionProblems(selection, path);
    if (problems.length > 0) throw new Refusal(400, problems);
    const period = periodOf(selection, this.config.road.maxPeriod, path);
    const { choice, mustBeImported, warnings } = chooseSources(selection, this.config.road);
    const planned = await this.workers.run('planExecution', {
      job: {
        ...job,
        sources: choice,
        subjects: {
          driverKeys: [...new Set(driverKeys.concat(driverKey ?? []))],
          vehicleKeys,
          expandVehicleEvents,
        },
        execution: { ...job.execution, period },
      },
      mustBeImported,
    });
    return { ...planned, warnings: [...warnings, ...planned.warnings] };
  }
}

/** A job that selects nothing yet. */
function newJob(plan: Plan, execution: Execution): ExecutionJob {
  return {
    version: 1,
    executionId: randomUUID(),
    planKey: plan.key,
    sources: { tenantKey: '', hubFamilies: [], sessionIds: [], databases: [] },
    subjects: { driverKeys: [], vehicleKeys: [], expandVehicleEvents: true },
    execution,
  };
}
