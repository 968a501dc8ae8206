import { once } from 'node:events';
import { get } from 'node:http';
import { useSandbox } from '@trimodal/testing/live';

const box = useSandbox();
/** Loopback to the system, but not by its spelling. So the app takes it for open, and no test opens a port. */
const SEEMINGLY_OPEN = '::ffff:127.0.0.1';

it('refuses to listen beyond loopback without keys, in one line', async () => {
  const app = box.launch('event-view-builder', { views: { host: SEEMINGLY_OPEN } });

  expect(await app.exited).toBe(1);
  expect(app.stderr).toMatch(
    /^event-view-builder: [^\n]*views\.host is not loopback, so it needs auth\.keys.*\n$/,
  );
});

it('refuses a foreign Host in a container whose port is published on loopback, except on public routes', async () => {
  const app = await box.start('event-view-builder', {
    views: { host: SEEMINGLY_OPEN },
    auth: { disabled: true },
    publicUrls: { views: 'http://localhost:8083' },
  });
  const status = async (path, host) => {
    const request = get({ host: '127.0.0.1', port: new URL(app.url).port, path, headers: { host } });
    return (await once(request, 'response'))[0].resume().statusCode;
  };

  expect(await status('/api/views', 'localhost:8083')).toBe(200);
  expect(await status('/api/views', 'rebound.example:8083')).toBe(403);
  expect(await status('/metrics', 'event-view-builder:8083')).toBe(200);
});
