import {
  applyDecorators,
  Body,
  ConflictException,
  Controller,
  Delete,
  Get,
  HttpCode,
  NotFoundException,
  Param,
  Post,
  Query,
  Res,
} from '@nestjs/common';
import {
  ApiBody,
  ApiHeader,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
} from '@nestjs/swagger';
import { PlanRegistry } from '@trimodal/processing';
import { Access, Caller, CurrentCaller, Fails, Returns, schemaRef } from '@trimodal/service';
import { Log } from '@trimodal/telemetry';
import type { FastifyReply } from 'fastify';
import { Id, TenantKey } from '../requests/fields';
import { API } from '../requests/scope';
import { Workers } from '../workers/workers';
import { EXECUTION_EXAMPLES, PROFILE_EXAMPLES } from './examples';
import type { PlannedExecution } from './job';
import { Planner } from './planner';
import { ExecutionRequest, ProfileRequest } from './requests';
import type { ExecutionProgress, PlanList } from './responses';
import { type StoredExecution, StoredExecutions } from './stored-executions';
import { formatOf, sendResults } from './write-results';

const BASE = `${API}/runtime-processing`;

class ExecutionPath {
  @Id()
  executionId!: string;
}

class ExecutionQuery {
  @TenantKey({ optional: true })
  tenantKey?: string;
}

const GivesResults = (): MethodDecorator =>
  applyDecorators(
    ApiOkResponse({
      description: "The results. `Accept: text/csv` gives the plan's main table.",
      content: {
        'application/json': { schema: schemaRef('ExecutionResults') },
        'text/csv': { schema: { type: 'string' } },
      },
    }),
    Returns('ExecutionProgress', 'It is running. Ask its `Location` again.', 202),
  );

/** An execution changes nothing, so a read key will do. */
const Executes = (): MethodDecorator =>
  applyDecorators(
    HttpCode(200),
    Access('read'),
    ApiHeader({
      name: 'Prefer',
      required: false,
      description: '`respond-async` shares the work between all replicas.',
    }),
    GivesResults(),
    Fails(404, 'There is no such plan, session, vehicle or source database.'),
    Fails(409, 'A session that is to be read from the hub is not imported.'),
    Fails(422, 'A partition has too many events.'),
    Fails(502, 'A source database could not be read.'),
  );

@ApiTags('Executions')
@Controller(BASE)
export class ExecutionsController {
  constructor(
    private readonly log: Log,
    private readonly planner: Planner,
    private readonly plans: PlanRegistry,
    private readonly stored: StoredExecutions,
    private readonly workers: Workers,
  ) {}

  @Get('executions/plans')
  @ApiOperation({ summary: 'The plans, with their aliases, modules, strategies and parameters.' })
  @Returns('PlanList', "The built-in plans, then the operator's.")
  listPlans(): PlanList {
    return { plans: this.plans.describe() };
  }

  @Post('executions')
  @ApiOperation({ summary: 'Run a plan on events from the selected sources.' })
  @ApiBody({ type: ExecutionRequest, examples: EXECUTION_EXAMPLES })
  @Executes()
  async execute(
    @Body() body: object,
    @CurrentCaller() caller: Caller,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await this.run(await this.planner.execution(body, caller), reply);
  }

  @Post('event-processing')
  @ApiOperation({ summary: 'The same, by profile and scope.' })
  @ApiBody({ type: ProfileRequest, examples: PROFILE_EXAMPLES })
  @Executes()
  async executeProfile(
    @Body() body: object,
    @CurrentCaller() caller: Caller,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await this.run(await this.planner.profile(body, caller), reply);
  }

  @Get('executions/:executionId')
  @ApiOperation({ summary: 'The progress of an asynchronous execution, and then its results.' })
  @GivesResults()
  @Fails(404, 'There is no such execution, or it has expired.')
  @Fails(409, 'CSV was asked for, but partitions have failed.')
  async results(
    @Param() { executionId }: ExecutionPath,
    @Query() { tenantKey }: ExecutionQuery,
    @CurrentCaller() caller: Caller,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { job, warnings, progress } = await this.find(executionId, tenantKey, caller);
    if (progress.status === 'RUNNING') return sendProgress(reply, progress, job.sources.tenantKey);
    const format = formatOf(reply.request);
    const failed =
      progress.status === 'FAILED'
        ? [`${progress.progress.failed} partitions failed, and are missing from the results`]
        : [];
    // A table has no place to say so.
    if (format === 'csv' && failed.length > 0)
      throw new ConflictException(`${failed[0]}. Ask for JSON to see which`);
    const partitions = this.stored.partitions(progress, format);
    const plan = this.plans.get(job.planKey);
    await sendResults(
      reply,
      format,
      {
        plan,
        job,
        head: progress,
        warnings: [...failed, ...warnings],
        partitions,
      },
      this.log,
    );
  }

  @Delete('executions/:executionId')
  @HttpCode(204)
  @ApiOperation({ summary: 'Cancel an asynchronous execution, and delete its results.' })
  @ApiNoContentResponse({ description: 'It is deleted.' })
  @Fails(404, 'There is no such execution, or it has expired.')
  async delete(
    @Param() { executionId }: ExecutionPath,
    @Query() { tenantKey }: ExecutionQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<void> {
    await this.find(executionId, tenantKey, caller);
    await this.stored.delete(executionId);
  }

  private async run(planned: PlannedExecution, reply: FastifyReply): Promise<void> {
    const { job, partitionKeys, warnings } = planned;
    const { tenantKey } = job.sources;
    // An empty scope has no tenant to store anything for.
    if (tenantKey && /\brespond-async\b/i.test(String(reply.request.headers.prefer))) {
      await this.stored.start(planned);
      const { progress } = await this.find(job.executionId, tenantKey, Caller.ANYONE);
      return sendProgress(reply.header('preference-applied', 'respond-async'), progress, tenantKey);
    }
    const format = formatOf(reply.request);
    const partitions = this.workers.inTurn(partitionKeys, (partitionKey) =>
      this.workers.run('computePartition', { job, partitionKey, formats: [format] }),
    );
    await sendResults(
      reply,
      format,
      { plan: this.plans.get(job.planKey), job, warnings, partitions },
      this.log,
    );
  }

  /** Another tenant's execution is one that does not exist. */
  private async find(
    executionId: string,
    tenantKey: string | undefined,
    caller: Caller,
  ): Promise<StoredExecution> {
    const found = await this.stored.find(executionId);
    const owner = found?.job.sources.tenantKey ?? '';
    if (found && caller.reaches(owner) && (tenantKey ?? owner) === owner) return found;
    throw new NotFoundException(
      `There is no execution ${executionId}. Only asynchronous ones are kept, until they expire`,
    );
  }
}

async function sendProgress(
  reply: FastifyReply,
  progress: ExecutionProgress,
  tenantKey: string,
): Promise<void> {
  const location = `/${BASE}/executions/${progress.executionId}?tenantKey=${tenantKey}`;
  await reply.status(202).headers({ location, 'retry-after': 1 }).send(progress);
}
