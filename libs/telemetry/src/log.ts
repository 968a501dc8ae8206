import { Inject, Injectable, type Provider, Scope } from '@nestjs/common';
import { INQUIRER } from '@nestjs/core';
import { trace } from '@opentelemetry/api';
import { Logger, PARAMS_PROVIDER_TOKEN, type Params, PinoLogger } from 'nestjs-pino';

/** The logger for service classes. Each line names the class that it was injected into. */
@Injectable({ scope: Scope.TRANSIENT })
export class Log extends PinoLogger {
  constructor(@Inject(PARAMS_PROVIDER_TOKEN) params: Params, @Inject(INQUIRER) owner?: object) {
    super(params);
    if (owner) this.setContext(owner.constructor.name);
  }
}

export function logParams(service: string, level: string): Params {
  return {
    pinoHttp: {
      level,
      base: { service },
      timestamp: () => `,"time":"${new Date().toISOString()}"`,
      formatters: { level: (label) => ({ level: label }) },
      mixin: traceFields,
      serializers: { err: describeError },
    },
  };
}

/** nestjs-pino without its middleware, which would double the cost of a small request. */
export function logProviders(params: Params): Provider[] {
  return [{ provide: PARAMS_PROVIDER_TOKEN, useValue: params }, PinoLogger, Logger, Log];
}

export function currentTraceId(): string | undefined {
  return trace.getActiveSpan()?.spanContext().traceId;
}

function traceFields(): object {
  const span = trace.getActiveSpan()?.spanContext();
  return span ? { trace_id: span.traceId, span_id: span.spanId } : {};
}

/** Only these fields: drivers hang queries, parameters and credentials on their errors. */
function describeError({ type, name, message, code, stack }: Record<string, unknown>): object {
  return { type: type ?? name, message, code, stack };
}
