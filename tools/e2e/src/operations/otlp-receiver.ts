import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

interface Resource {
  attributes: { key: string; value: { stringValue?: string } }[];
}

interface Span {
  name: string;
  traceId: string;
  spanId: string;
  parentSpanId?: string;
}

interface Metric {
  name: string;
  sum?: { dataPoints: { asDouble: number }[] };
}

interface Export {
  resourceSpans?: { resource: Resource; scopeSpans: { spans: Span[] }[] }[];
  resourceMetrics?: { resource: Resource; scopeMetrics: { metrics: Metric[] }[] }[];
}

type OfService<T> = T & { service?: string };

/** Keeps what apps send it in OTLP's JSON encoding. */
export class OtlpReceiver {
  readonly spans: OfService<Span>[] = [];
  readonly metrics: OfService<Metric>[] = [];
  private readonly server = createServer((request, response) => {
    void json(request).then((body) => {
      this.keep(body as Export);
      response.end('{}');
    });
  });

  /** Gives the variables that send an app's telemetry here. */
  async listen(): Promise<Record<string, string>> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return {
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    };
  }

  close(): void {
    this.server.close();
  }

  private keep({ resourceSpans = [], resourceMetrics = [] }: Export): void {
    for (const { resource, scopeSpans } of resourceSpans)
      this.spans.push(
        ...from(
          resource,
          scopeSpans.flatMap(({ spans }) => spans),
        ),
      );
    for (const { resource, scopeMetrics } of resourceMetrics)
      this.metrics.push(
        ...from(
          resource,
          scopeMetrics.flatMap(({ metrics }) => metrics),
        ),
      );
  }
}

function from<T>({ attributes }: Resource, items: T[]): OfService<T>[] {
  const service = attributes.find(({ key }) => key === 'service.name')?.value.stringValue;
  return items.map((item) => ({ ...item, service }));
}
