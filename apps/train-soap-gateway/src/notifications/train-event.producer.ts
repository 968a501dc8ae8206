import { Injectable } from '@nestjs/common';
import { Config } from '@trimodal/config';
import type { TrainArrivalEvent, TrainDepartureEvent, TrainEvent } from '@trimodal/events';
import { KafkaClient } from '@trimodal/kafka';

/** Publishing resolves only once the event is durable. After a rejection it may be, or not. */
export abstract class TrainEventProducer {
  abstract publishArrival(event: TrainArrivalEvent): Promise<void>;
  abstract publishDeparture(event: TrainDepartureEvent): Promise<void>;
  abstract close(): Promise<void>;
}

@Injectable()
export class KafkaTrainEventProducer implements TrainEventProducer {
  constructor(
    private readonly kafka: KafkaClient,
    private readonly config: Config,
  ) {}

  publishArrival(event: TrainArrivalEvent): Promise<void> {
    return this.publish(event);
  }

  publishDeparture(event: TrainDepartureEvent): Promise<void> {
    return this.publish(event);
  }

  close(): Promise<void> {
    return this.kafka.close();
  }

  private publish(event: TrainEvent): Promise<void> {
    const { topics, rail } = this.config;
    const record = { topic: topics.trainEvents.name, key: event.trainNumber, value: JSON.stringify(event) };
    return this.kafka.send([record], rail.answerTimeout);
  }
}

/** For unit tests. No setting selects it, because it confirms what it throws away. */
export class NoopTrainEventProducer implements TrainEventProducer {
  async publishArrival(): Promise<void> {}
  async publishDeparture(): Promise<void> {}
  async close(): Promise<void> {}
}
