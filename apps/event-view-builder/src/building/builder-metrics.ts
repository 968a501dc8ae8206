import { Injectable } from '@nestjs/common';
import type { Counter, Histogram } from '@opentelemetry/api';
import { SECONDS, Telemetry } from '@trimodal/telemetry';

export type Processed = Record<'appended' | 'dropped' | 'skipped_duplicate', number>;
export type FlushOutcome = 'success' | 'failure';

@Injectable()
export class BuilderMetrics {
  private readonly events: Counter;
  private readonly flushes: Counter;
  private readonly flushDuration: Histogram;

  constructor(private readonly telemetry: Telemetry = new Telemetry()) {
    const { meter } = telemetry;
    this.events = meter.createCounter('trimodal.views.events_processed', {
      description: 'Records, by reason',
    });
    this.flushes = meter.createCounter('trimodal.views.flushes', { description: 'Flushes, by outcome' });
    this.flushDuration = meter.createHistogram('trimodal.views.flush.duration', {
      ...SECONDS,
      description: 'The time to upload all dirty buckets and commit',
    });
    // An alert on a rise needs a series that was there before.
    for (const outcome of ['success', 'failure']) this.flushes.add(0, { outcome });
  }

  processed(topic: string, counts: Processed): void {
    for (const [reason, count] of Object.entries(counts)) this.events.add(count, { topic, reason });
  }

  flushed(outcome: FlushOutcome, seconds: number): void {
    this.flushes.add(1, { outcome });
    this.flushDuration.record(seconds);
  }

  watch(staging: { dirtyBuckets: number; stagedBytes: number }): void {
    const { meter } = this.telemetry;
    meter
      .createObservableGauge('trimodal.views.dirty_buckets', {
        description: 'Objects with lines waiting for a flush',
      })
      .addCallback((gauge) => gauge.observe(staging.dirtyBuckets));
    meter
      .createObservableGauge('trimodal.views.staged_bytes', { description: 'The size of the staging files' })
      .addCallback((gauge) => gauge.observe(staging.stagedBytes));
  }
}
