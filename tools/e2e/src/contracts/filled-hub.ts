import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { APP_NAMES, type AppName, hashKey, type Settings } from '@trimodal/config';
import { eventually } from '../kit/eventually';
import { ROOT } from '../kit/programs';
import type { RunningApp } from '../kit/running-app';
import type { Sandbox, StartOptions } from '../kit/sandbox';
import { anInterval, EXECUTIONS, RoadClient, succeeded } from '../road/client';
import { drained } from '../sea/hub';
import { operations } from './documents';
import { type Example, examplesOf, targetOf } from './examples';

/** Each key is its own name. All the road data is the tenant `default`'s. */
const KEYS = {
  operator: { scope: 'write', tenants: ['*'] },
  reader: { scope: 'read', tenants: ['default'] },
  stranger: { scope: 'write', tenants: ['other'] },
};

const CARD = readFileSync(join(ROOT, 'examples', 'driver-card.ddd'));
const UNIT = readFileSync(join(ROOT, 'examples', 'vehicle-unit.ddd'));
export const ALL_YEARS = { occurredFrom: '2020-01-01T00:00:00Z', occurredTo: '2030-01-01T00:00:00Z' };

export const EXAMPLES = operations().flatMap(examplesOf);

export interface Reply {
  status: number;
  type?: string;
  text: string;
}

/** All four apps with keys, holding what the documents' examples ask for. */
export class FilledHub {
  apps!: Record<AppName, RunningApp>;
  /** The values of parameters that no document can know, because the hub chose them. */
  known: Record<string, string> = {};

  constructor(private readonly box: Sandbox) {}

  async start(options: (app: AppName) => StartOptions = () => ({})): Promise<void> {
    const { topics, database } = this.box.config;
    await this.box.sql(readFileSync(join(ROOT, 'schemas', 'sources', 'postgresql', 'yellowfox.sql'), 'utf8'));
    const settings: Settings = {
      auth: {
        keys: Object.entries(KEYS).map(([name, rights]) => ({ name, hash: hashKey(name), ...rights })),
      },
      rail: { answerTimeout: '60s' },
      road: { workers: 1, sources: [{ sourceFamily: 'YELLOWFOX_DB', url: database.url }] },
      views: { topics: [{ topic: topics.trainEvents.name }, { topic: topics.runtimeEvents.name }] },
    };
    const started = APP_NAMES.map(async (name) => [
      name,
      await this.box.start(name, settings, options(name)),
    ]);
    this.apps = Object.fromEntries(await Promise.all(started)) as FilledHub['apps'];
    await this.fill();
  }

  get road(): RoadClient {
    return new RoadClient(this.apps['runtime-processing-api'], 'default', {
      authorization: 'Bearer operator',
    });
  }

  /** Sends an example. With `tenantKey`, it asks for the same things in that tenant. */
  async send({ operation, type, body }: Example, key?: string, tenantKey = 'default'): Promise<Reply> {
    const headers = new Headers(key ? { authorization: `Bearer ${key}` } : {});
    const target = targetOf(operation, { ...this.known, tenantKey });
    const form = new FormData();
    form.append('files', new Blob([CARD]), 'driver-card.ddd');
    const isForm = type === 'multipart/form-data';
    if (type && !isForm) headers.set('content-type', type);
    const text =
      typeof body === 'object'
        ? JSON.stringify(body, (name, value: unknown) => (name === 'tenantKey' ? tenantKey : value))
        : (body as string | undefined);

    const { method, app } = operation;
    const response = await this.apps[app].fetch(target, { method, headers, body: isForm ? form : text });
    const reply = { status: response.status, type: response.headers.get('content-type')?.split(';')[0] };
    if (reply.type !== 'text/event-stream') return { ...reply, text: await response.text() };
    await response.body?.cancel();
    return { ...reply, text: '' };
  }

  private async fill(): Promise<void> {
    const { box, road } = this;
    const { topics } = box.config;
    const sendExample = (ending: string): Promise<Reply> =>
      this.send(
        EXAMPLES.find(({ title }) => title.endsWith(ending))!,
        'operator',
      );
    await sendExample('NotifyArrival');
    await sendExample('/api/ais/nmea');
    const events = anInterval('DRIVE', '2026-05-04T06:00:00Z', '2026-05-04T08:00:00Z');
    await box.kafka.send([
      { topic: topics.nmea.name, value: '!AIVDM,1,1,,A,damaged,0*00' },
      ...events.map((event) => ({
        topic: topics.runtimeEvents.name,
        value: JSON.stringify({ tenantKey: 'default', ...event }),
      })),
    ]);
    await sendExample('/api/flush');
    await drained(box);

    for (const digit of '12') {
      const sessionId = '00000000-0000-0000-0000-000000000000'.replaceAll('0', digit);
      succeeded(await road.upload({ 'card.ddd': CARD, 'unit.ddd': UNIT }, `?sessionId=${sessionId}`));
      succeeded(await road.call('POST', `/tachograph-file-sessions/${sessionId}/import`));
    }
    const first = async (path: string, list: string): Promise<Record<string, string>> => {
      const [item] = (succeeded(await road.get(path)).body as Record<string, Record<string, string>[]>)[list];
      if (!item) throw new Error(`${path} lists nothing`);
      return item;
    };
    const { driverKey, driverEntityId } = await eventually(() =>
      first(`/drivers?driverKey=${events[0].driverKey}`, 'drivers'),
    );
    const { fileId } = await first('/tachograph-files', 'files');
    const started = succeeded(await road.execute(ALL_YEARS, {}, { prefer: 'respond-async' }));
    const { executionId } = started.body as { executionId: string };
    await eventually(async () => {
      if ((await road.get(`${EXECUTIONS}/${executionId}`)).status !== 200)
        throw new Error('It is still running');
    });
    this.known = {
      driverKey,
      driverEntityId,
      fileId,
      executionId,
      topic: topics.runtimeEvents.name,
      hour: '2026-05-04T06',
    };
  }
}
