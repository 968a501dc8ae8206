import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, startKafka } from '@trimodal/cli/stack';
import { parseConfig } from '@trimodal/config';
import { KafkaClient } from '@trimodal/kafka';
import { tempDir } from '@trimodal/testing';
import { call } from '@trimodal/testing/gateway';
import { Sandbox } from '@trimodal/testing/live';
import { generate } from 'selfsigned';

const PASSWORD = 'a-password-for-this-test';
const dir = tempDir();
const pem = (name) => join(dir, `${name}.pem`);
const TRUSTING = { caFile: pem('broker') };
const sasl = (mechanism, password = PASSWORD) => ({ mechanism, username: 'hub', password });
const identity = (name) => ({ ...TRUSTING, certFile: pem(name), keyFile: pem(`${name}-key`) });
let listeners, broker, box;

async function certificate(name) {
  const extensions = [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }];
  const made = await generate([{ name: 'commonName', value: name }], { algorithm: 'sha256', extensions });
  writeFileSync(pem(name), made.cert);
  writeFileSync(pem(`${name}-key`), made.private);
  return made;
}

beforeAll(async () => {
  const [own, client] = await Promise.all(['broker', 'client', 'stranger'].map(certificate));
  listeners = { SSL: await freePort(), SASL_SSL: await freePort() };
  const login = (module, users = '') => `org.apache.kafka.common.security.${module} required ${users};`;
  broker = await startKafka({
    listeners,
    formatArgs: [256, 512].flatMap((bits) => [
      '--add-scram',
      `SCRAM-SHA-${bits}=[name=hub,password=${PASSWORD}]`,
    ]),
    properties: {
      'ssl.keystore.type': 'PEM',
      'ssl.keystore.key': own.private,
      'ssl.keystore.certificate.chain': own.cert,
      'ssl.truststore.type': 'PEM',
      'ssl.truststore.certificates': client.cert,
      'listener.name.ssl.ssl.client.auth': 'required',
      'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
      'listener.name.sasl_ssl.plain.sasl.jaas.config': login(
        'plain.PlainLoginModule',
        `user_hub="${PASSWORD}"`,
      ),
      'listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config': login('scram.ScramLoginModule'),
      'listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config': login('scram.ScramLoginModule'),
    },
  });
  box = await new Sandbox({ kafka: broker.settings, rail: { answerTimeout: '60s' } }).open();
});
afterAll(async () => {
  await box?.close();
  await broker?.dispose();
});

const through = (listener, kafka) => ({ kafka: { brokers: [`127.0.0.1:${listeners[listener]}`], ...kafka } });

async function send(listener, kafka, value) {
  const topics = [{ name: 'secured', partitions: 1, retention: Infinity }];
  const client = new KafkaClient(parseConfig(through(listener, kafka)), { clientId: 'test', topics });
  try {
    await client.prepare();
    await client.send([{ topic: 'secured', value }]);
  } finally {
    await client.close();
  }
}

it.each([
  ['a client certificate', 'SSL', { tls: identity('client') }],
  ['PLAIN', 'SASL_SSL', { tls: TRUSTING, sasl: sasl('plain') }],
  ['SCRAM-SHA-256', 'SASL_SSL', { tls: TRUSTING, sasl: sasl('scram-sha-256') }],
])('sends over TLS with %s', async (name, listener, kafka) => {
  await send(listener, kafka, JSON.stringify(name));

  expect(await box.values('secured')).toContain(name);
});

it.concurrent.each([
  [
    'a broker that it does not trust',
    'SASL_SSL',
    { tls: { enabled: true }, sasl: sasl('plain') },
    /self-signed/,
  ],
  ['a certificate that the broker does not trust', 'SSL', { tls: identity('stranger') }, /not usable/],
  ['a wrong password', 'SASL_SSL', { tls: TRUSTING, sasl: sasl('plain', 'wrong') }, /authentication failed/i],
])('fails with %s', async (_name, listener, kafka, reason) => {
  await expect(send(listener, kafka, '"refused"')).rejects.toThrow(reason);
});

it('lets an app produce and consume with SCRAM-SHA-512, and keeps one with a wrong password unready', async () => {
  const settings = (password) => ({
    ...through('SASL_SSL', { tls: TRUSTING, sasl: sasl('scram-sha-512', password) }),
    logLevel: 'debug',
  });
  const [admitted, refused] = await Promise.all([
    box.start('train-soap-gateway', settings(PASSWORD)),
    box.start('train-soap-gateway', settings(`not-${PASSWORD}`), { ready: false }),
  ]);

  await call(admitted, 'NotifyArrival', {
    trainNumber: 'T1',
    stationCode: 'A',
    actualTime: '2026-05-04T06:00:00Z',
  });
  expect((await call(admitted, 'GetTrainStatus', { trainNumber: 'T1' })).fields.status).toBe('ARRIVED');

  expect((await refused.fetch('/ready')).status).toBe(503);
  expect(JSON.stringify(await refused.logged('Waiting for a dependency'))).toMatch(/Kafka/);
  expect(await refused.metric('trimodal_ready')).toBe(0);
  expect(JSON.stringify([admitted.logs, refused.logs])).not.toContain(PASSWORD);
});
