import type { CanonicalEvent } from '@trimodal/events';
import type { RunningApp } from '../kit/running-app';

export const APP = 'runtime-processing-api';
export const EXECUTIONS = '/runtime-processing/executions';

export const SLIM = {
  includeExecutionModuleResults: false,
  includePartitionMetadata: false,
  includePartitionModuleResults: false,
  includeSupportEvidenceNormalization: false,
  includePartitionDebug: false,
};

export interface Answer {
  status: number;
  headers: Headers;
  /** Parsed where it is JSON. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  body: any;
}

/** A REST client of one tenant. */
export class RoadClient {
  constructor(
    readonly app: RunningApp,
    readonly tenantKey: string,
    private readonly headers: Record<string, string> = {},
  ) {}

  /** A request that has no JSON body names the tenant in its query. */
  async call(
    method: string,
    path: string,
    body?: object,
    headers: Record<string, string> = {},
  ): Promise<Answer> {
    const isJson = body !== undefined && !(body instanceof FormData || body instanceof Uint8Array);
    const query = isJson ? '' : `${path.includes('?') ? '&' : '?'}tenantKey=${this.tenantKey}`;
    const response = await this.app.fetch(`/api/eventhub${path}${query}`, {
      method,
      headers: { ...(isJson && { 'content-type': 'application/json' }), ...this.headers, ...headers },
      body: isJson ? JSON.stringify(body) : (body as BodyInit),
    });
    const answersJson = response.headers.get('content-type')?.includes('json');
    const content: unknown = answersJson ? await response.json() : Buffer.from(await response.arrayBuffer());
    return { status: response.status, headers: response.headers, body: content };
  }

  get(path: string): Promise<Answer> {
    return this.call('GET', path);
  }

  upload(files: Record<string, Uint8Array | string>, query = ''): Promise<Answer> {
    const form = new FormData();
    for (const [name, content] of Object.entries(files))
      form.append('files', new Blob([content as BlobPart]), name);
    return this.call('POST', `/tachograph-file-sessions${query}`, form);
  }

  /** Gives the session's id. */
  async import(files: Record<string, Uint8Array>): Promise<string> {
    const { sessionId } = succeeded(await this.upload(files)).body as { sessionId: string };
    succeeded(await this.call('POST', `/tachograph-file-sessions/${sessionId}/import`));
    return sessionId;
  }

  send(events: object[]): Promise<Answer> {
    return this.call('POST', '/events', { tenantKey: this.tenantKey, events });
  }

  execute(selection: object, rest: object = {}, headers?: Record<string, string>): Promise<Answer> {
    const sourceSelection = { tenantKey: this.tenantKey, ...selection };
    return this.call(
      'POST',
      EXECUTIONS,
      { processingPlanKey: 'driver-working-time-v1', sourceSelection, ...rest },
      headers,
    );
  }
}

export function succeeded(answer: Answer): Answer {
  if (answer.status >= 300) throw new Error(`The answer is ${answer.status}: ${JSON.stringify(answer.body)}`);
  return answer;
}

export const DRIVER = '12:12345678901234';

/** The two events of a card's activity, unless `fields` say otherwise. */
export function anInterval(
  eventType: string,
  from: string,
  to: string,
  fields: Partial<CanonicalEvent> = {},
): CanonicalEvent[] {
  const start: CanonicalEvent = {
    provider: 'TACHOGRAPH',
    sourceFamily: 'TACHOGRAPH_DB',
    sourceKind: 'DRIVER_CARD',
    extractionCode: 'CARD_ACTIVITY',
    sourceRowId: `${eventType} ${from}`,
    eventDomain: 'DRIVER_ACTIVITY',
    eventType,
    lifecycle: 'START',
    occurredAt: from,
    driverKey: DRIVER,
    cardSlot: 'DRIVER',
    ...fields,
  };
  return [start, { ...start, lifecycle: 'END', occurredAt: to }];
}
