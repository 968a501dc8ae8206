import {
  context,
  propagation,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';
import { type Log, SECONDS, type Telemetry } from '@trimodal/telemetry';
import type { FastifyInstance } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    span: Span | null;
  }
}

const PROBES = new Set(['/status', '/ready', '/metrics']);

/**
 * A span, a histogram and a log line for each request, from two hooks: a tenth of the cost of the stock HTTP
 * instrumentation. They name the route and never the URL, which may hold a driver's card number.
 */
export function observeRequests(fastify: FastifyInstance, { tracer, meter }: Telemetry, log: Log): void {
  const duration = meter.createHistogram('http.server.request.duration', {
    ...SECONDS,
    description: 'The time from a request to the end of its response',
  });

  fastify.decorateRequest('span', null);
  fastify.addHook('onRequest', (request, _reply, done) => {
    const route = request.routeOptions.url ?? '';
    if (PROBES.has(route)) return done();
    const parent = request.headers.traceparent
      ? propagation.extract(ROOT_CONTEXT, request.headers)
      : ROOT_CONTEXT;
    request.span = tracer.startSpan(`${request.method} ${route}`, { kind: SpanKind.SERVER }, parent);
    context.with(trace.setSpan(parent, request.span), done);
  });

  fastify.addHook('onResponse', ({ span, method, routeOptions }, { statusCode, elapsedTime }, done) => {
    if (!span) return done();
    const attributes = {
      'http.request.method': method,
      'http.route': routeOptions.url ?? '',
      'http.response.status_code': statusCode,
    };
    duration.record(elapsedTime / 1000, attributes);
    if (statusCode >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
    span.setAttributes(attributes).end();

    const level = statusCode >= 400 ? 'info' : 'debug';
    if (log.logger.isLevelEnabled(level)) {
      const trace_id = span.spanContext().traceId;
      log[level](
        { method, route: routeOptions.url, statusCode, ms: Math.round(elapsedTime), trace_id },
        'Answered',
      );
    }
    done();
  });
}
