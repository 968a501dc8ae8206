import { applyDecorators, type RpcExceptionFilter, UseFilters } from '@nestjs/common';
import { EventPattern } from '@nestjs/microservices';
import type { Subscription } from '@trimodal/kafka';
import { throwError } from 'rxjs';

export const KAFKA_BATCHES = Symbol('Kafka batches');

/** A controller with one `@OnBatch()` method. Topics come from the configuration, so a method supplies them. */
export interface BatchConsumer {
  /** None if the configuration turns this consumer off. */
  subscription(): Subscription | undefined;
}

/** Nest would log the error and replace it with "Internal server error". */
const rethrow: RpcExceptionFilter = { catch: (error: unknown) => throwError(() => error) };

/** Marks the `BatchHandler` of a `BatchConsumer`. */
export function OnBatch(): MethodDecorator {
  return (prototype, key, descriptor) => {
    const owner = prototype.constructor;
    const pattern = EventPattern(owner.name, KAFKA_BATCHES, { owner }) as MethodDecorator;
    applyDecorators(pattern, UseFilters(rethrow))(prototype, key, descriptor);
  };
}
