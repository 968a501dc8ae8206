import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { tempDir, trimodal } from '@trimodal/testing';
import { privateHub } from './local-hub';

const cache = tempDir();
const dataDir = join(tempDir(), 'hub');
let env;
beforeAll(async () => (env = { ...(await privateHub(dataDir)), TRIMODAL_CACHE_DIR: cache }));
// Nobody waits for a download only to be told no.
afterEach(() => expect(readdirSync(cache)).toEqual([]));

const refusal = (message) => ({ code: 1, stdout: '', stderr: `trimodal: ${message}\n` });

it('names a taken port and its setting, also when detaching', async () => {
  const port = env.TRIMODAL_SEA_PORT;
  const squatter = createServer().listen(port, '127.0.0.1');
  await once(squatter, 'listening');

  const result = await trimodal(['up', '--detach'], { env }).finally(() => squatter.close());

  expect(result).toEqual(
    refusal(
      `Port ${port} is taken by another program. Set TRIMODAL_SEA_PORT to give ais-track-handler another.`,
    ),
  );
});

it('names two apps that are given one port', async () => {
  const { stderr } = await trimodal(['up'], { env: { ...env, TRIMODAL_ROAD_PORT: env.TRIMODAL_RAIL_PORT } });

  expect(stderr).toMatch(/taken by train-soap-gateway\. Set TRIMODAL_ROAD_PORT/);
});

it('names a bad setting', async () => {
  const result = await trimodal(['up'], { env: { ...env, TRIMODAL_VIEWS_FLUSH_INTERVAL: 'soon' } });

  expect(result).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^trimodal: .*views\.flushInterval.*\n$/),
  });
});

it("keeps the demo's traffic out of the user's own services", async () => {
  const result = await trimodal(['up', '--demo'], {
    env: { ...env, TRIMODAL_KAFKA_BROKERS: `127.0.0.1:${env.TRIMODAL_SEA_PORT}` },
  });

  expect(result).toEqual(
    refusal('The demo would send generated traffic to your own services. Run it without kafka.brokers.'),
  );
});

it('lists the apps when asked to serve an unknown one', async () => {
  const result = await trimodal(['serve', 'air'], { env });

  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('train-soap-gateway (rail)') });
});

it('fails `status`, but not `down`, when no hub is running', async () => {
  expect(await trimodal(['status'], { env })).toEqual(
    refusal(`No hub is running on ${dataDir}. Start one with "trimodal up".`),
  );
  expect(await trimodal(['down'], { env })).toMatchObject({ code: 0 });
});
