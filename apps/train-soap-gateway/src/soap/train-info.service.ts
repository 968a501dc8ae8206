import { Injectable } from '@nestjs/common';
import { Config } from '@trimodal/config';
import type { TrainEvent } from '@trimodal/events';
import type {
  Confirmation,
  Movement,
  TrainInfoPortType,
  TrainQuery,
  TrainStatus,
} from '@trimodal/schemas/train-info.generated';
import type { Caller } from '@trimodal/service';
import { clientFault } from '@trimodal/soap';
import { toTrainEvent } from '../notifications/train-event';
import { TrainEventProducer } from '../notifications/train-event.producer';
import { StatusStore } from '../status/status.store';

/** The operations of the WSDL, on requests that the schema has passed. */
@Injectable()
export class TrainInfoService implements TrainInfoPortType<Caller> {
  constructor(
    private readonly producer: TrainEventProducer,
    private readonly statuses: StatusStore,
    private readonly config: Config,
  ) {}

  NotifyArrival(request: Movement, caller: Caller): Promise<Confirmation> {
    return this.notify('ARRIVAL', request, caller);
  }

  NotifyDeparture(request: Movement, caller: Caller): Promise<Confirmation> {
    return this.notify('DEPARTURE', request, caller);
  }

  async GetTrainStatus({ trainNumber }: TrainQuery): Promise<TrainStatus> {
    const status = await this.statuses.of(trainNumber);
    if (!status) throw clientFault('TRAIN_NOT_FOUND', `No movement of the train "${trainNumber}" is known.`);
    return status;
  }

  private async notify(
    type: TrainEvent['eventType'],
    request: Movement,
    caller: Caller,
  ): Promise<Confirmation> {
    const { defaultTimeZone } = this.config.rail;
    const event = toTrainEvent(type, request, {
      caller: caller.name,
      receivedAtMs: Date.now(),
      defaultTimeZone,
    });
    await (event.eventType === 'ARRIVAL'
      ? this.producer.publishArrival(event)
      : this.producer.publishDeparture(event));
    return { confirmationId: event.eventId, receivedAt: event.timestamp };
  }
}
