import { Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD } from '@nestjs/core';
import { Config } from '@trimodal/config';
import { Database, DatabaseModule } from '@trimodal/database';
import { PlanRegistry } from '@trimodal/processing';
import { Readiness } from '@trimodal/service';
import { CardActivitiesController } from './card-activities/card-activities.controller';
import { EventsConsumer } from './events/events.consumer';
import { EventsController } from './events/events.controller';
import { ExecutionsController } from './executions/executions.controller';
import { Planner } from './executions/planner';
import { StoredExecutions } from './executions/stored-executions';
import { TasksConsumer } from './executions/tasks.consumer';
import { OriginalsController } from './files/originals.controller';
import { Sessions } from './files/sessions';
import { SessionsController } from './files/sessions.controller';
import { Fleet } from './fleet/fleet';
import { FleetController } from './fleet/fleet.controller';
import { RefusalFilter } from './requests/refusal.filter';
import { TenantGuard } from './requests/tenant.guard';
import { SourcesController } from './sources/sources.controller';
import { Housekeeping } from './tables/housekeeping';
import { ROAD_SCHEMA } from './tables/schema';
import { OPERATOR_FOLDERS, plansOf, readOperatorFolders } from './workers/operator-folders';
import { Workers } from './workers/workers';

@Module({
  imports: [DatabaseModule.owning(ROAD_SCHEMA)],
  controllers: [
    ExecutionsController,
    CardActivitiesController,
    SessionsController,
    OriginalsController,
    FleetController,
    EventsController,
    SourcesController,
    EventsConsumer,
    TasksConsumer,
  ],
  providers: [
    { provide: APP_FILTER, useClass: RefusalFilter },
    { provide: APP_GUARD, useClass: TenantGuard },
    {
      provide: OPERATOR_FOLDERS,
      inject: [Config],
      useFactory: ({ road }: Config) => readOperatorFolders(road),
    },
    { provide: PlanRegistry, inject: [OPERATOR_FOLDERS], useFactory: plansOf },
    Fleet,
    Housekeeping,
    Planner,
    Sessions,
    StoredExecutions,
    Workers,
  ],
})
export class AppModule {
  constructor(readiness: Readiness, database: Database) {
    readiness.require('PostgreSQL', () => database.check());
  }
}
