import { metrics, trace } from '@opentelemetry/api';
import { OTLPMetricExporter as GrpcExporter } from '@opentelemetry/exporter-metrics-otlp-grpc';
import { OTLPMetricExporter as JsonExporter } from '@opentelemetry/exporter-metrics-otlp-http';
import { OTLPMetricExporter as ProtobufExporter } from '@opentelemetry/exporter-metrics-otlp-proto';
import { PrometheusExporter, PrometheusSerializer } from '@opentelemetry/exporter-prometheus';
import { RuntimeNodeInstrumentation } from '@opentelemetry/instrumentation-runtime-node';
import { defaultResource, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { type MetricReader, PeriodicExportingMetricReader } from '@opentelemetry/sdk-metrics';
import { NodeSDK } from '@opentelemetry/sdk-node';
import { NoopSpanProcessor } from '@opentelemetry/sdk-trace';
import { type OtelExport, otelExport } from '@trimodal/config';
import { IdTracer } from './id-tracer';
import { Telemetry } from './telemetry';

/** The real thing, set up by the standard `OTEL_*` variables. Without them it sends nothing anywhere. */
export class TelemetrySdk extends Telemetry {
  private constructor(
    private readonly sdk: NodeSDK,
    private readonly runtime: RuntimeNodeInstrumentation,
    private readonly prometheus: MetricReader,
  ) {
    super(
      otelExport('TRACES').wanted ? trace.getTracer('trimodal') : new IdTracer(),
      metrics.getMeter('trimodal'),
    );
    this.meter
      .createObservableGauge('process.memory.usage', { unit: 'By', description: 'Resident memory' })
      .addCallback((gauge) => gauge.observe(process.memoryUsage.rss()));
    this.meter
      .createObservableCounter('process.cpu.time', { unit: 's', description: 'User and system CPU time' })
      .addCallback((counter) => {
        const { user, system } = process.cpuUsage();
        counter.observe((user + system) / 1e6);
      });
  }

  static start(serviceName: string): TelemetrySdk {
    const prometheus = new PrometheusExporter({ preventServerStart: true });
    // The default of 10 ms would wake an idle process 100 times a second.
    const runtime = new RuntimeNodeInstrumentation({ monitoringPrecision: 100 });
    const metricsExport = otelExport('METRICS');
    const sdk = new NodeSDK({
      resource: defaultResource().merge(resourceFromAttributes({ 'service.name': serviceName })),
      resourceDetectors: [envDetector],
      instrumentations: [runtime],
      metricReaders: metricsExport.wanted ? [prometheus, otlpReader(metricsExport)] : [prometheus],
      // Unset, these two default to a collector on localhost.
      spanProcessors: otelExport('TRACES').wanted ? undefined : [new NoopSpanProcessor()],
      logRecordProcessors: [],
    });
    sdk.start();
    return new TelemetrySdk(sdk, runtime, prometheus);
  }

  /** Every metric, in Prometheus's text format. */
  async scrape(): Promise<string> {
    // With `OTEL_SDK_DISABLED` there is nothing to collect from.
    const collected = await this.prometheus.collect().catch(() => undefined);
    return collected
      ? new PrometheusSerializer('', false, undefined, false, true).serialize(collected.resourceMetrics)
      : '';
  }

  /** Sends what is still buffered. */
  async close(): Promise<void> {
    await this.sdk.shutdown();
    this.runtime.disable();
  }
}

/** The SDK builds this reader itself only when it is given no other. */
function otlpReader({ protocol, intervalMs }: OtelExport): MetricReader {
  const Exporter =
    protocol === 'grpc' ? GrpcExporter : protocol === 'http/json' ? JsonExporter : ProtobufExporter;
  return new PeriodicExportingMetricReader({ exporter: new Exporter(), exportIntervalMillis: intervalMs });
}
