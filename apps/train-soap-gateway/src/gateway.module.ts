import { Module, type OnApplicationShutdown } from '@nestjs/common';
import { DatabaseModule } from '@trimodal/database';
import { BoardController } from './board/board.controller';
import { BoardStore } from './board/board.store';
import { KafkaTrainEventProducer, TrainEventProducer } from './notifications/train-event.producer';
import { SoapEndpoint } from './soap/soap.endpoint';
import { SoapRoutes } from './soap/soap.routes';
import { TrainInfoService } from './soap/train-info.service';
import { Freshness } from './status/freshness';
import { ProjectionHandler } from './status/projection.handler';
import { RAIL_SCHEMA } from './status/schema';
import { StatusStore } from './status/status.store';

@Module({
  imports: [DatabaseModule.owning(RAIL_SCHEMA)],
  controllers: [BoardController, ProjectionHandler],
  providers: [
    { provide: TrainEventProducer, useClass: KafkaTrainEventProducer },
    BoardStore,
    Freshness,
    SoapEndpoint,
    SoapRoutes,
    StatusStore,
    TrainInfoService,
  ],
})
export class GatewayModule implements OnApplicationShutdown {
  constructor(private readonly producer: TrainEventProducer) {}

  onApplicationShutdown(): Promise<void> {
    return this.producer.close();
  }
}
