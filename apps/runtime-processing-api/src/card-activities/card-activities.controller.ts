import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Config } from '@trimodal/config';
import { CARD_ACTIVITY_PARAMETERS } from '@trimodal/plans';
import { Fails, Returns } from '@trimodal/service';
import type { FastifyReply } from 'fastify';
import { Id, QueryParameter } from '../requests/fields';
import { API, periodOf, PeriodScope } from '../requests/scope';
import { Workers } from '../workers/workers';

class CardActivitiesQuery extends PeriodScope {
  @Id({ description: 'As `GET /drivers` gives it.' })
  driverEntityId!: string;
}
for (const parameter of CARD_ACTIVITY_PARAMETERS)
  QueryParameter(parameter)(CardActivitiesQuery.prototype, parameter.name);

@ApiTags('Executions')
@Controller(`${API}/esper-poc/tachograph/driver-card-activities`)
export class CardActivitiesController {
  constructor(
    private readonly config: Config,
    private readonly workers: Workers,
  ) {}

  @Get()
  @ApiOperation({
    summary: "One driver's card activities, operating periods and driving interruptions.",
    description: "Reads the hub's stored events, and stores nothing.",
  })
  @Returns('DriverCardActivities', 'Merged over the guard window, then clipped to the period.')
  @Fails(404, 'The hub holds no events of this driver.')
  async read(@Query() query: CardActivitiesQuery, @Res() reply: FastifyReply): Promise<void> {
    const { tenantKey, driverEntityId, occurredFrom, occurredTo, ...parameters } = query;
    const period = periodOf(query, this.config.road.maxPeriod);
    const json = await this.workers.run('readCardActivities', {
      tenantKey,
      driverEntityId,
      period,
      parameters,
    });
    await reply.type('application/json').send(json);
  }
}
