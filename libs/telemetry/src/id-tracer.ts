import { randomBytes } from 'node:crypto';
import { context, type Span, trace, TraceFlags } from '@opentelemetry/api';

const POOL_BYTES = 4096;

/**
 * For when no span is exported. Its spans record nothing, but have the ids that logs and Kafka headers carry. The
 * SDK's would cost a twentieth of a small request.
 */
export class IdTracer {
  private digits = '';
  private used = 0;

  startSpan(_name: string, _options?: object, parent = context.active()): Span {
    const above = trace.getSpanContext(parent);
    return trace.wrapSpanContext({
      traceId: above?.traceId ?? this.newId(32),
      spanId: this.newId(16),
      traceFlags: above?.traceFlags ?? TraceFlags.SAMPLED,
      traceState: above?.traceState,
    });
  }

  private newId(length: number): string {
    if (this.used + length > this.digits.length)
      [this.digits, this.used] = [randomBytes(POOL_BYTES).toString('hex'), 0];
    return this.digits.slice(this.used, (this.used += length));
  }
}
