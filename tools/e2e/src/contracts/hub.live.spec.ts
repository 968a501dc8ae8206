// What the documents, the dashboard and the alerts promise, checked on one running hub.
import { join } from 'node:path';
import { APP_NAMES } from '@trimodal/config';
import { TOPIC_NAMES } from '@trimodal/events';
import { useSandbox } from '@trimodal/testing/live';
import { alerts, dashboardQueries } from '../deploy/chart';
import { EXECUTIONS } from '../road/client';
import { documentOf, misfits } from './documents';
import { ALL_YEARS, EXAMPLES, FilledHub } from './filled-hub';

const box = useSandbox();
const hub = new FilledHub(box);
const NODE_OPTIONS = `--require ${JSON.stringify(join(__dirname, 'log-connections.cjs'))}`;
beforeAll(() => hub.start(() => ({ env: { NODE_OPTIONS } })));

// Written out here, so that a route cannot open itself by its own description.
const PUBLIC = /GET \/(status|ready|metrics|soap\/TrainInfoService)$/;
const ONLY_READS = / GET |GetTrainStatus$|POST \S+\/runtime-processing\/(executions|event-processing) /;
const OF_A_TENANT = /\/api\/eventhub\/(?!tenants$|\S+\/plans$)|\/api\/views\/\{topic\}/;

/** Sends the example, and checks the answer against what the document says of its status. */
async function send(example, key, tenantKey) {
  const { status, type, text } = await hub.send(example, key, tenantKey);
  const { app, responses } = example.operation;
  expect(Object.keys(responses)).toContain(String(status));
  const { content } = responses[status];
  if (content) expect(Object.keys(content)).toContain(type);
  if (/[/+]json$/.test(type))
    expect(misfits(app, 'openapi', content[type].schema, JSON.parse(text))).toEqual([]);
  return { outcome: status < 300 ? 'served' : status, text };
}

describe.each(EXAMPLES.map((example) => [example.title, example]))('%s', (title, example) => {
  it('needs a key, unless it is public', async () => {
    for (const key of [undefined, 'unknown'])
      expect(await send(example, key)).toMatchObject({ outcome: PUBLIC.test(title) ? 'served' : 401 });
    expect(example.operation.security.length === 0).toBe(PUBLIC.test(title));
  });

  it('serves a read key only if it changes nothing', async () => {
    const isShared = title.includes('{topic}');

    expect(await send(example, 'reader')).toMatchObject({
      outcome: ONLY_READS.test(title) && !isShared ? 'served' : 403,
    });
  });

  it("gives another tenant's key nothing, and lets it delete nothing", async () => {
    const { outcome, text } = await send(example, 'stranger');

    // An execution's id alone names no tenant, so the answer is that there is none.
    expect(outcome).toBe(title.includes('{executionId}') ? 404 : OF_A_TENANT.test(title) ? 403 : 'served');
    if (outcome === 'served' && /\/(tenants|views)$/.test(title)) expect(text).not.toMatch(/default|runtime/);
  });
});

it("finds none of a tenant's things by their ids in another tenant", async () => {
  const { driverKey, fileId } = hub.known;
  const ofRoad = EXAMPLES.filter(({ title }) => /\/api\/eventhub\//.test(title));

  // Those that would give the other tenant data of its own are left out.
  for (const example of ofRoad.filter(({ title }) => ONLY_READS.test(title) || title.includes('{'))) {
    const { outcome, text } = await send(example, 'stranger', 'other');
    if (example.title.includes('{') || outcome !== 'served')
      expect([example.title, outcome]).toEqual([example.title, 404]);
    else expect(text).not.toMatch(new RegExp(`${driverKey}|${fileId}|11111111`));
  }
});

const RESULT_TYPES = {
  'driver-working-time-v1': 'DriverWorkingTimeProcessingResultDto',
  'driver-compliance-v1': 'DriverComplianceResult',
  'driver-settlement-v1': 'DriverSettlementResult',
  'vehicle-trip-detection-v1': 'VehicleTripsResult',
  'vehicle-stop-detection-v1': 'VehicleStopsResult',
  'mixed-driver-vehicle-correlation-v1': 'DriverVehicleCorrelationResult',
  'telematics-poi-clustering-v1': 'PlaceClusteringResult',
};

it('answers every plan as documented', async () => {
  const { operation } = EXAMPLES.find(({ title }) => title.includes(`POST /api/eventhub${EXECUTIONS}`));

  for (const { processingPlanKey } of (await hub.road.get(`${EXECUTIONS}/plans`)).body.plans) {
    const body = { processingPlanKey, sourceSelection: { tenantKey: 'default', ...ALL_YEARS } };
    const { text } = await send({ operation, type: 'application/json', body }, 'reader');
    const results = Object.values(JSON.parse(text).partitionResults).map(({ result }) => result);
    expect(results).not.toEqual([]);
    const schema = { items: { $ref: `#/components/schemas/${RESULT_TYPES[processingPlanKey]}` } };
    expect(misfits(operation.app, 'openapi', schema, results)).toEqual([]);
  }
});

const deletingLast = EXAMPLES.toSorted((a, b) => a.title.includes('DELETE') - b.title.includes('DELETE'));
it.each(deletingLast.map((example) => [example.title, example]))(
  'has a working example: %s',
  async (_title, example) => {
    expect(await send(example, 'operator')).toMatchObject({ outcome: 'served' });
  },
);

it('answers a wrong method with 405 and the right ones, and a wrong path with 404', async () => {
  const gateway = hub.apps['train-soap-gateway'];
  const answer = async (method, path) => {
    const response = await gateway.fetch(path, { method });
    return [response.status, response.headers.get('allow'), await response.text()];
  };

  expect(await answer('DELETE', '/api/trains/T1?a=b')).toEqual([
    405,
    'GET, HEAD',
    expect.stringContaining('takes GET'),
  ]);
  expect(await answer('PUT', '/soap/TrainInfoService')).toEqual([
    405,
    'GET, HEAD, POST',
    expect.stringContaining('soap:Client'),
  ]);
  expect(await answer('GET', '/api/planes')).toEqual([404, null, expect.any(String)]);
  expect(await answer('GET', '/page/missing.js')).toEqual([404, null, expect.any(String)]);
});

it.each(APP_NAMES)('%s serves its documents without a key, as they are in schemas/', async (name) => {
  const app = hub.apps[name];

  expect(await app.json('/docs-json')).toEqual(documentOf(name, 'openapi'));
  expect(await app.json('/docs-asyncapi')).toHaveProperty('asyncapi');
  expect(await (await app.fetch('/docs')).text()).toContain('swagger-ui');
});

it.each(APP_NAMES)("%s's topics hold records as its AsyncAPI document describes them", async (app) => {
  for (const { address, messages } of Object.values(documentOf(app, 'asyncapi').channels)) {
    const key = Object.keys(TOPIC_NAMES).find((known) => TOPIC_NAMES[known] === address);
    const values = (await box.records(box.config.topics[key].name)).map(({ value }) => String(value));
    const schema = { oneOf: Object.values(messages).map(({ payload }) => payload) };

    // A replica that is alone has nobody to ask for a flush.
    if (key !== 'viewFlushes') expect(values).not.toEqual([]);
    const parsed = messages.Text ? values : values.map((value) => JSON.parse(value));
    expect(misfits(app, 'asyncapi', { items: schema }, parsed)).toEqual([]);
  }
});

it('has every metric and label that the dashboard and the alerts name', async () => {
  const scrapes = await Promise.all(
    Object.values(hub.apps).map(async (app) => (await app.fetch('/metrics')).text()),
  );
  const series = scrapes.join('\n').split('\n');
  const addedByPrometheus = ['namespace', 'job', 'instance'];
  const queries = [...dashboardQueries(), ...alerts().map(({ expr }) => expr)];

  for (const query of queries) {
    const metrics = query.match(/\b(trimodal|http_server|process|nodejs)_\w+(?![\w=])/g) ?? [];
    const labels = [...query.matchAll(/by \(([^)]+)\)|(\w+)(?:=|=~|!~)"/g)]
      .flatMap(([, list, one]) => one ?? list.split(', '))
      .filter((label) => !addedByPrometheus.includes(label));
    for (const metric of metrics) {
      const found = series.find((line) => line.split(/[{ ]/)[0] === metric) ?? `there is no ${metric}`;
      for (const part of [new RegExp(`^${metric}`), ...labels.map((label) => `${label}="`)])
        expect(found).toMatch(part);
    }
  }
  // Prometheus would rename a label that clashes with its own.
  expect(series.filter((line) => /[{,](namespace|job|instance)=/.test(line))).toEqual([]);
  expect(alerts().filter(({ annotations }) => !annotations.runbook)).toEqual([]);
});

it('connects to nothing but Kafka, PostgreSQL and S3, from start to stop, and logs no key or card number', async () => {
  const { kafka, database, s3 } = box.config;
  const apps = Object.values(hub.apps);

  expect(await Promise.all(apps.map((app) => app.stop()))).toEqual([0, 0, 0, 0]);

  expect(new Set(apps.flatMap(({ stderr }) => stderr.match(/(?<=^connects to ).+/gm)))).toEqual(
    new Set([...kafka.brokers, new URL(database.url).host, new URL(s3.endpoint).host]),
  );
  expect(JSON.stringify(apps.map(({ logs }) => logs))).not.toMatch(/Bearer|12345678901234/);
});
