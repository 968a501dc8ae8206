export interface OtelExport {
  wanted: boolean;
  protocol?: string;
  intervalMs: number;
}

/** Whether OpenTelemetry's own variables ask for a signal to be sent somewhere, and how. */
export function otelExport(signal: 'TRACES' | 'METRICS', env = process.env): OtelExport {
  const exporter = env[`OTEL_${signal}_EXPORTER`];
  const endpoint = env[`OTEL_EXPORTER_OTLP_${signal}_ENDPOINT`] || env.OTEL_EXPORTER_OTLP_ENDPOINT;
  const pushed = signal === 'TRACES' ? exporter !== 'none' : exporter?.includes('otlp') === true;
  return {
    wanted: exporter ? pushed : Boolean(endpoint),
    protocol: env[`OTEL_EXPORTER_OTLP_${signal}_PROTOCOL`] || env.OTEL_EXPORTER_OTLP_PROTOCOL,
    intervalMs: Number(env.OTEL_METRIC_EXPORT_INTERVAL) || 60_000,
  };
}
