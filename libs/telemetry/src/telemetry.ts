import { createNoopMeter, type Meter, ProxyTracerProvider, type Tracer } from '@opentelemetry/api';

/** What components are given to trace and measure with. Left to its defaults, it does nothing. */
export class Telemetry {
  constructor(
    readonly tracer: Pick<Tracer, 'startSpan'> = new ProxyTracerProvider().getTracer('none'),
    readonly meter: Meter = createNoopMeter(),
  ) {}
}

/** For histograms in seconds: OpenTelemetry's default buckets suit milliseconds. */
export const SECONDS = {
  unit: 's',
  advice: {
    explicitBucketBoundaries: [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120],
  },
};
