import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { cachedTool, runTool } from '@trimodal/cli/stack';
import { APPS, hashKey, loadConfig, parseConfig } from '@trimodal/config';
import { ROOT, tempDir } from '@trimodal/testing';
import { parse, parseAllDocuments } from 'yaml';
import { commandsUnder } from '../operations/manual';
import { startApiServer } from './api-server';
import { CHART, EXAMPLE_VALUES } from './chart';
import { INSTALL_MS, tool } from './tools';

const LEAST = { config: { kafka: { brokers: ['kafka:9092'] }, auth: { disabled: true } } };
const EXAMPLE = parse(readFileSync(EXAMPLE_VALUES, 'utf8'));
const dir = tempDir();
let cluster;

beforeAll(async () => {
  await tool('helm');
  cluster = await startApiServer(dir);
}, INSTALL_MS);
afterAll(() => cluster?.stop());

async function helm(args, ...layers) {
  const files = layers.flatMap((values, index) => {
    writeFileSync(join(dir, `values-${index}.json`), JSON.stringify(values));
    return ['--values', join(dir, `values-${index}.json`)];
  });
  return runTool(await tool('helm'), [...args, CHART, ...files], { env: cluster.env });
}

async function render(...layers) {
  const objects = parseAllDocuments(await helm(['template', 'hub'], ...layers)).map((one) => one.toJS());
  return {
    objects,
    find: (kind, name) => objects.find((one) => one.kind === kind && one.metadata.name === name),
  };
}

it.each([
  ['the least', LEAST],
  ['the example', EXAMPLE],
])('passes helm lint with %s values', async (_name, values) => {
  expect(await helm(['lint', '--strict'], values)).toContain('0 chart(s) failed');
});

it.each([
  [{ config: { kafka: { brokers: [] } } }, 'Set config.kafka.brokers'],
  [{ config: { auth: { disabled: false } } }, 'Set config.auth.keys'],
  [{ config: { database: { url: 'postgres://hub:secret@db/hub' } } }, 'holds a password'],
  [{ config: { kafka: { sasl: { password: 'secret' } } } }, 'holds a password'],
  [{ config: { s3: { secretAccessKey: 'secret' } } }, 'holds a password'],
  [{ apps: { rail: { replica: 3 } } }, 'replica'],
  [{ defaults: { autoscaling: { minReplicas: 0 } } }, 'minReplicas'],
])('refuses %j', async (values, message) => {
  await expect(render(LEAST, values)).rejects.toThrow(message);
});

it.each(Object.values(APPS))('installs %s alone', async (section) => {
  const { objects } = await render(LEAST, {
    defaults: { enabled: false },
    apps: { [section]: { enabled: true } },
  });

  expect(new Set(objects.map(({ metadata }) => metadata.name))).toEqual(new Set([`hub-${section}`]));
});

it('leaves out an app that is turned off, and restarts only the app whose section changes', async () => {
  const before = await render(LEAST);
  const after = await render(LEAST, {
    config: { rail: { answerTimeout: '2s' } },
    apps: { sea: { enabled: false } },
  });

  expect(after.find('Deployment', 'hub-sea')).toBeUndefined();
  expect(after.find('Deployment', 'hub-rail')).not.toEqual(before.find('Deployment', 'hub-rail'));
  expect(after.find('Deployment', 'hub-road')).toEqual(before.find('Deployment', 'hub-road'));
});

it.each(Object.values(APPS))('gives %s a configuration that it accepts', async (section) => {
  const { find } = await render(EXAMPLE, { kafkaTls: { clientSecret: 'kafka-client' } });
  const pod = find('Deployment', `hub-${section}`).spec.template.spec;
  const [container] = pod.containers;
  // The pod's own mount, moved into our folder.
  const mount = join(dir, section);
  const move = (text) => text.replaceAll(container.volumeMounts[0].mountPath, mount);
  mkdirSync(mount);
  for (const { path } of pod.volumes[0].projected.sources.flatMap(({ secret }) => secret?.items ?? []))
    writeFileSync(join(mount, path), '');
  for (const [name, text] of Object.entries(find('ConfigMap', `hub-${section}`).data))
    writeFileSync(join(mount, name), move(text));
  const keys = `- { name: cms, hash: "${hashKey('a key')}" }`;
  const env = Object.fromEntries(container.env.map(({ name, value = keys }) => [name, move(value)]));

  const config = loadConfig({ dataDir: dir, env: { ...env, TRIMODAL_KAFKA_SASL_PASSWORD: 'secret' } });

  expect(config).toMatchObject({
    [section]: { port: container.ports[0].containerPort },
    auth: { keys: [{ name: 'cms' }] },
    kafka: { tls: { caFile: expect.any(String), certFile: expect.any(String), keyFile: expect.any(String) } },
    publicUrls: { rail: 'https://rail.example.com', sea: 'https://sea.example.com' },
  });
  expect(pod.enableServiceLinks).toBe(false);
  expect(pod.terminationGracePeriodSeconds).toBe(config.shutdownTimeout / 1000 + 10);
});

it("states each topic's retention, and it is the apps' own", async () => {
  const { topics } = parse((await render(LEAST)).find('ConfigMap', 'hub-rail').data['trimodal.yaml']);
  const { create: _create, ...usual } = parseConfig().topics;

  for (const [key, { name, retention }] of Object.entries(usual)) {
    expect(topics[key]).toHaveProperty('retention');
    expect(parseConfig({ topics }).topics[key]).toMatchObject({ name, retention });
  }
});

it("allows for the flush interval in the view builder's lag target, on each archived topic", async () => {
  const { find } = await render(EXAMPLE, { config: { kafka: { groupPrefix: 'blue.' } } });
  const lags = (name) =>
    find('ScaledObject', name)
      .spec.triggers.slice(1)
      .map(({ metadata }) => metadata);
  const builder = {
    consumerGroup: 'blue.event-view-builder',
    lagThreshold: '330000',
    offsetResetPolicy: 'earliest',
  };

  expect(lags('hub-views')).toMatchObject([
    { ...builder, topic: 'train.events' },
    { ...builder, topic: 'AISMESSAGE_TOPIC' },
  ]);
  expect(lags('hub-sea')).toMatchObject([{ topic: 'NMEA_TOPIC', lagThreshold: '30000' }]);
  expect(find('Deployment', 'hub-sea').spec).not.toHaveProperty('replicas');
});

const CUSTOM_KINDS = {
  ScaledObject: ['keda', 'keda.sh', 'v1alpha1'],
  ServiceMonitor: ['prometheus-operator', 'monitoring.coreos.com', 'v1'],
  PrometheusRule: ['prometheus-operator', 'monitoring.coreos.com', 'v1'],
};

it.each(Object.entries(CUSTOM_KINDS))(
  "writes a %s that fits its operator's schema",
  async (kind, path) => {
    const packages = ['@kubernetes-models/keda@2.0.0', '@kubernetes-models/prometheus-operator@6.0.0'];
    const cwd = await cachedTool('kubernetes-models', packages.join(), (prefix) =>
      runTool('npm', ['install', '--ignore-scripts', '--prefix', prefix, ...packages]),
    );
    const objects = (await render(EXAMPLE)).objects.filter((one) => one.kind === kind);
    const validate = (list) =>
      runTool(process.execPath, ['--input-type=module'], {
        cwd,
        input: `import { ${kind} } from '@kubernetes-models/${path.join('/')}';
          for (const object of ${JSON.stringify(list)}) new ${kind}(object).validate();`,
      });

    expect(await validate(objects)).toBe('');
    await expect(validate([{ ...objects[0], spec: { groups: [{}] } }])).rejects.toThrow('required');
  },
  INSTALL_MS,
);

describe('on a real API server', () => {
  // The operators are not installed, so these only make their kinds known.
  beforeAll(async () => {
    for (const [kind, [, group, name]] of Object.entries(CUSTOM_KINDS)) {
      const plural = `${kind.toLowerCase()}s`;
      const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
      const versions = [{ name, served: true, storage: true, schema }];
      await cluster.kubectl(['create', '-f-'], {
        apiVersion: 'apiextensions.k8s.io/v1',
        kind: 'CustomResourceDefinition',
        metadata: { name: `${plural}.${group}` },
        spec: { group, scope: 'Namespaced', names: { kind, plural }, versions },
      });
    }
    await cluster.kubectl(['wait', '--for=condition=Established', '--all', 'crd']);
  });

  it.each([
    ['least', LEAST],
    ['example', EXAMPLE],
  ])(
    'installs and upgrades with the %s values, and its pods are admitted as restricted',
    async (name, values) => {
      const { kubectl } = cluster;
      const namespace = `--namespace=${name}`;
      await kubectl(['create', 'namespace', name]);
      await kubectl(['label', 'namespace', name, 'pod-security.kubernetes.io/enforce=restricted']);
      const items = (await render(values)).objects;

      await kubectl(
        ['create', namespace, '--validate=strict', '--warnings-as-errors', '--dry-run=server', '-f-'],
        {
          apiVersion: 'v1',
          kind: 'List',
          items,
        },
      );
      await helm(['install', namespace, 'hub'], values);
      await helm(['upgrade', namespace, 'hub'], values, { apps: { road: { image: { tag: 'next' } } } });

      const deployments = JSON.parse(await kubectl(['get', namespace, 'deployments', '-ojson'])).items;
      expect(deployments.map(({ metadata }) => [metadata.name, metadata.generation])).toEqual([
        ['hub-rail', 1],
        ['hub-road', 2],
        ['hub-sea', 1],
        ['hub-views', 1],
      ]);
      const admit = (spec) =>
        kubectl(['create', namespace, '--dry-run=server', '-f-'], {
          apiVersion: 'v1',
          kind: 'Pod',
          metadata: { name: 'replica' },
          spec,
        });
      for (const { spec } of deployments) {
        expect(await admit(spec.template.spec)).toContain('created');
        await expect(admit({ ...spec.template.spec, securityContext: {} })).rejects.toThrow(
          'violates PodSecurity',
        );
      }
    },
  );

  it("installs by the commands of the operator's page", async () => {
    const programs = [await tool('helm'), await tool('kubernetes', 'kubectl')];
    const PATH = [...programs.map((program) => dirname(program)), process.env.PATH].join(delimiter);
    symlinkSync(join(ROOT, 'deploy'), join(dir, 'deploy'));

    await runTool('bash', ['-ec', commandsUnder('Kubernetes')], { cwd: dir, env: { ...cluster.env, PATH } });

    const { data } = JSON.parse(await cluster.kubectl(['get', 'configmap', 'hub-road', '-ojson']));
    expect(parseConfig(parse(data['trimodal.yaml'])).auth.keys).toMatchObject([
      { scope: 'write', tenants: ['*'] },
    ]);
  });
});
