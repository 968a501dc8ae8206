import { Injectable } from '@nestjs/common';
import type { Counter } from '@opentelemetry/api';
import { Log, Telemetry } from '@trimodal/telemetry';
import type { Reception } from './reception';

@Injectable()
export class ReceptionTelemetry {
  private readonly messages: Counter;
  private readonly rejected: Counter;

  constructor(
    private readonly log: Log,
    { meter }: Telemetry,
  ) {
    this.messages = meter.createCounter('trimodal.ais.messages', { description: 'AIS messages stored' });
    this.rejected = meter.createCounter('trimodal.ais.rejected_lines', {
      description: 'NMEA lines rejected, by reason',
    });
    this.messages.add(0);
  }

  stored({ id, messages, rejections }: Reception): void {
    this.messages.add(messages.length);
    for (const [reason, { length: count }] of Map.groupBy(rejections, ({ reason }) => reason)) {
      this.rejected.add(count, { reason });
      this.log.info({ reception: id, reason, count }, 'Rejected NMEA lines');
    }
  }
}
