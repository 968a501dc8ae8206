import { Injectable } from '@nestjs/common';
import {
  type Context,
  context,
  type Counter,
  type Histogram,
  propagation,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';
import type { Batch, BatchHandler, KafkaObserver, Subscription, TopicPartition } from '@trimodal/kafka';
import { Log, SECONDS, Telemetry } from '@trimodal/telemetry';

/** A batch's span continues the first trace in it, and links to the next few. */
const MAX_LINKED_TRACES = 32;

@Injectable()
export class KafkaTelemetry implements KafkaObserver {
  private readonly lostOffsets: Counter;
  private readonly consumed: Counter;
  private readonly duration: Histogram;
  /** By group, then by topic and partition. */
  private readonly lags = new Map<string, Map<string, TopicPartition & { lag: number }>>();

  constructor(
    readonly log: Log,
    private readonly telemetry: Telemetry,
  ) {
    const { meter } = telemetry;
    this.lostOffsets = meter.createCounter('trimodal.kafka.lost_offsets', {
      description: 'Offsets that Kafka deleted before they were consumed',
    });
    // An alert on a rise needs a series that was there before.
    this.lostOffsets.add(0);
    this.consumed = meter.createCounter('trimodal.kafka.records_consumed', {
      description: 'Records handled',
    });
    this.duration = meter.createHistogram('trimodal.kafka.batch.duration', {
      ...SECONDS,
      description: 'The time to handle a batch, by outcome',
    });
    meter
      .createObservableGauge('trimodal.kafka.consumer.lag', {
        description: 'Offsets beyond the last batch fetched',
      })
      .addCallback((gauge) => {
        for (const [group, partitions] of this.lags) {
          for (const { lag, ...partition } of partitions.values())
            gauge.observe(lag, { group, ...partition });
        }
      });
  }

  traceHeaders(): Record<string, string> | undefined {
    const headers: Record<string, string> = {};
    propagation.inject(context.active(), headers);
    return headers.traceparent ? headers : undefined;
  }

  dataLost(loss: TopicPartition & { group: string; offsets: number }): void {
    this.log.error(loss, 'Data loss: Kafka deleted records before they were consumed');
    this.lostOffsets.add(loss.offsets);
  }

  /** Keeps the lag gauge to the partitions that are ours. */
  watch(subscription: Subscription): Subscription {
    return {
      ...subscription,
      assigned: async (assignment) => {
        this.lags.set(assignment.group, new Map());
        await subscription.assigned?.(assignment);
      },
    };
  }

  async observe(batch: Batch, handle: BatchHandler): Promise<void> {
    const { group, topic, partition, records, lag } = batch;
    this.lags.get(group)?.set(`${topic}/${partition}`, { topic, partition, lag });
    const [parent = ROOT_CONTEXT, ...others] = tracesIn(batch);
    const span = this.telemetry.tracer.startSpan(
      `process ${topic}`,
      {
        kind: SpanKind.CONSUMER,
        links: others
          .flatMap((other) => trace.getSpanContext(other) ?? [])
          .map((linked) => ({ context: linked })),
        attributes: {
          'messaging.system': 'kafka',
          'messaging.destination.name': topic,
          'messaging.destination.partition.id': String(partition),
          'messaging.consumer.group.name': group,
          'messaging.batch.message_count': records.length,
        },
      },
      parent,
    );
    const startedAt = performance.now();
    let outcome = 'failure';
    try {
      await context.with(trace.setSpan(parent, span), () => handle(batch));
      outcome = 'success';
      this.consumed.add(records.length, { group, topic });
    } finally {
      this.duration.record((performance.now() - startedAt) / 1000, { group, topic, outcome });
      if (outcome === 'failure') span.setStatus({ code: SpanStatusCode.ERROR });
      span.end();
    }
  }
}

function tracesIn({ records }: Batch): Context[] {
  const traces: Context[] = [];
  for (const { headers } of records) {
    if (!Buffer.isBuffer(headers.traceparent)) continue;
    const carrier = { traceparent: headers.traceparent.toString() };
    if (traces.push(propagation.extract(ROOT_CONTEXT, carrier)) > MAX_LINKED_TRACES) break;
  }
  return traces;
}
