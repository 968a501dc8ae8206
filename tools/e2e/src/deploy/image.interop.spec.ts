// With no container engine, this follows the Dockerfile itself, and runs each app from what its image would hold.
import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runTool } from '@trimodal/cli/stack';
import { APP_NAMES, NODE_FLAGS } from '@trimodal/config';
import { ROOT, tempDir } from '@trimodal/testing';
import { useSandbox } from '@trimodal/testing/live';
import { EXAMPLES, FilledHub } from '../contracts/filled-hub';
import { copyCheckout } from '../packaging/checkout';
import { INSTALL_MS } from './tools';

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');
const dockerfile = read('deploy', 'Dockerfile');
const dir = tempDir();
const hub = new FilledHub(useSandbox());
const holds = (app, name) => existsSync(join(dir, app, 'node_modules', name));

beforeAll(async () => {
  const cwd = join(dir, 'src');
  const context = read('.dockerignore').match(/(?<=^!).+/gm);
  await copyCheckout(cwd, (file) => context.some((path) => `${file}/`.startsWith(`${path}/`)));
  const [shared, ofEachApp] = dockerfile
    .split(/^ARG APP$/m)
    .map((part) => part.match(/(?<=^RUN ).+/gm).join('\n'));
  const [result] = dockerfile.match(/(?<=^COPY --from=build \/src\/)\S+/m);

  await runTool('sh', ['-ec', shared], { cwd });
  for (const APP of APP_NAMES) {
    await runTool('sh', ['-ec', ofEachApp], { cwd, env: { ...process.env, APP } });
    renameSync(join(cwd, result), join(dir, APP));
  }
  rmSync(cwd, { recursive: true });
  await hub.start((app) => ({ main: join(dir, app, 'main.js'), env: { NODE_ENV: 'production' } }));
}, INSTALL_MS);

it('runs on the pinned Node with its flags, and not as root', () => {
  const [, version] = JSON.parse(read('tools', 'cli', 'pinned', 'conda.json')).node[0].split('=');

  expect(new Set(dockerfile.match(/(?<=^FROM )\S+/gm))).toEqual(new Set([`node:${version}-slim`]));
  expect(JSON.parse(dockerfile.match(/(?<=^ENTRYPOINT ).+/m))).toEqual(['node', ...NODE_FLAGS, 'main.js']);
  expect(dockerfile).toMatch(/^USER 1000:1000$/m);
});

it.each([
  ['typeorm', ['train-soap-gateway', 'runtime-processing-api', 'ais-track-handler']],
  ['libxml2-wasm', ['train-soap-gateway']],
  ['mssql', ['runtime-processing-api']],
  ['@aws-sdk/client-s3', ['event-view-builder']],
  ['soap', []],
  ['typescript', []],
])('holds %s only in %j', (name, apps) => {
  expect(APP_NAMES.filter((app) => holds(app, name))).toEqual(apps);
});

it("can load the source databases' drivers", async () => {
  const cwd = join(dir, 'runtime-processing-api');

  expect(await runTool(process.execPath, ['-e', "require('mssql'); require('mysql2')"], { cwd })).toBe('');
});

it('holds each package at its locked version', () => {
  const { dependencies } = JSON.parse(read('package.json'));

  for (const app of APP_NAMES) {
    for (const name of Object.keys(dependencies).filter((one) => holds(app, one))) {
      const { version } = JSON.parse(
        readFileSync(join(dir, app, 'node_modules', name, 'package.json'), 'utf8'),
      );
      expect([name, version]).toEqual([name, dependencies[name]]);
    }
  }
});

it.each(APP_NAMES)('%s serves its page, Swagger UI and examples, and stops cleanly', async (name) => {
  const app = hub.apps[name];

  for (const path of ['/', '/docs', '/docs/swagger-ui-bundle.js', '/docs-json'])
    expect([path, (await app.fetch(path)).status]).toEqual([path, 200]);
  for (const example of EXAMPLES.filter(
    ({ operation }) => operation.app === name && operation.method !== 'DELETE',
  ))
    expect([example.title, (await hub.send(example, 'operator')).status < 300]).toEqual([
      example.title,
      true,
    ]);
  expect(await app.stop()).toBe(0);
});
