import { Injectable, type Type } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { type CustomTransportStrategy, Server } from '@nestjs/microservices';
import { type Batch, type GroupMember, KafkaClient } from '@trimodal/kafka';
import { lastValueFrom } from 'rxjs';
import { KafkaTelemetry } from './kafka-telemetry';
import { type BatchConsumer, KAFKA_BATCHES } from './on-batch';

/** Nest's own Kafka transport hands over one message at a time. This one gives `@OnBatch()` handlers whole batches. */
@Injectable()
export class BatchTransport extends Server implements CustomTransportStrategy {
  override transportId = KAFKA_BATCHES;
  private members: GroupMember[] = [];

  constructor(
    private readonly kafka: KafkaClient,
    private readonly modules: ModuleRef,
    private readonly telemetry: KafkaTelemetry,
  ) {
    super();
  }

  listen(started: () => void): void {
    this.members = [...this.getHandlers().values()].flatMap((handler) => {
      const owner = this.modules.get(handler.extras?.owner as Type<BatchConsumer>, { strict: false });
      const subscription = owner.subscription();
      if (!subscription) return [];
      const handle = async (batch: Batch): Promise<void> => {
        await lastValueFrom(this.transformToObservable<unknown>(await handler(batch)), {
          defaultValue: undefined,
        });
      };
      return this.kafka.consume(this.telemetry.watch(subscription), (batch) =>
        this.telemetry.observe(batch, handle),
      );
    });
    started();
  }

  /** Rejects when a consumer has stopped for good. */
  finished(): Promise<unknown> {
    return Promise.all(this.members.map((member) => member.finished));
  }

  /** Lets every consumer finish, whatever happens to the others. `finished` tells how it went. */
  async close(): Promise<void> {
    await Promise.allSettled(this.members.map((member) => member.stop()));
  }

  on(): never {
    throw new Error('The batch transport emits no events');
  }

  unwrap<T>(): T {
    return this.kafka as T;
  }
}
