import { type ArgumentsHost, Catch, ServiceUnavailableException } from '@nestjs/common';
import { BaseExceptionFilter } from '@nestjs/core';
import { KafkaUnavailableError } from '@trimodal/kafka';

@Catch(KafkaUnavailableError)
export class KafkaUnavailableFilter extends BaseExceptionFilter {
  override catch(_error: unknown, host: ArgumentsHost): void {
    super.catch(new ServiceUnavailableException('Kafka is not available. Try again'), host);
  }
}
