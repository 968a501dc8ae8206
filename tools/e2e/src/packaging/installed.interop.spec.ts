import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { condaEnvironment } from '@trimodal/cli/stack';
import { APPS, variableOf } from '@trimodal/config';
import { eventually, run, tempDir } from '@trimodal/testing';
import { privateHub, suggestedCommands } from '../hub/local-hub';
import { copyCheckout } from './checkout';

const LONG_MS = 20 * 60_000;
const dir = tempDir();
const clone = join(dir, 'clone');
let PATH;

async function sh(command, cwd, env) {
  const { code, stdout, stderr } = await run('sh', ['-ec', command], { cwd, env: { PATH, ...env } });
  if (code !== 0) throw new Error(`${command} failed:\n${stdout}${stderr}`);
  return stdout;
}

beforeAll(async () => {
  PATH = [join(await condaEnvironment('node20', ['nodejs=20']), 'bin'), process.env.PATH].join(delimiter);
  // Under root, PostgreSQL runs as another user.
  chmodSync(dir, 0o711);
  await copyCheckout(clone);
  await sh(
    'git init -q; git add -A; git -c user.name=test -c user.email=test@example.com commit -qm All',
    clone,
  );
}, LONG_MS);

const SOURCES = {
  tarball: async () => join(clone, (await sh('npm pack --silent', clone)).trim().split('\n').at(-1)),
  git: async () => `git+${pathToFileURL(clone)}`,
};

describe.each(Object.keys(SOURCES))('installed from %s on Node 20', (source) => {
  const home = join(dir, source);
  const installed = join(home, 'node_modules');
  const inHome = (command, env) => sh(`PATH="$PWD/node_modules/.bin:$PATH"; ${command}`, home, env);
  const changeTimes = () =>
    ['.', ...readdirSync(installed, { recursive: true })].map(
      (file) => `${file} ${statSync(join(installed, file)).mtimeMs}`,
    );
  let afterInstalling;

  beforeAll(async () => {
    mkdirSync(home);
    await inHome(`npm install --prefix . --no-audit '${await SOURCES[source]()}'`);
    afterInstalling = changeTimes();
  }, LONG_MS);

  it('holds no sources and no build tools', async () => {
    expect(await inHome('node --version')).toMatch(/^v20\./);
    expect(readdirSync(join(installed, 'trimodal'))).not.toContain('apps');
    expect(readdirSync(installed).filter((name) => ['esbuild', 'nx', 'jest'].includes(name))).toEqual([]);
  });

  it('runs the file commands, and installs nothing for them', async () => {
    const cache = join(home, 'cache');
    mkdirSync(cache);
    const env = { TRIMODAL_CACHE_DIR: cache, EXAMPLES: join(installed, 'trimodal', 'examples') };

    const ships = await inHome('trimodal ais decode "$EXAMPLES/ships.nmea"', env);
    const card = await inHome('trimodal tacho decode "$EXAMPLES/driver-card.ddd"', env);
    await inHome('trimodal tacho report "$EXAMPLES"/*.ddd -o report.html', env);
    const rows = await inHome(
      'cd "$EXAMPLES/plans"; trimodal epl run long-drives.epl --statement longDrives < timeline.jsonl',
      env,
    );

    expect(JSON.parse(ships.split('\n')[0])).toHaveProperty('mmsi');
    expect(JSON.parse(card).applications.gen1.days).not.toEqual([]);
    expect(readFileSync(join(home, 'report.html'), 'utf8')).toContain('<svg');
    expect(rows).toMatch(/^\{.+\}\n/);
    expect(readdirSync(cache)).toEqual([]);
  });

  it(
    'runs the hub with its pages, and the commands that it suggests',
    async () => {
      const env = await privateHub(join(home, 'data'));
      const get = async (section, path) => {
        const response = await fetch(new URL(path, `http://127.0.0.1:${env[variableOf([section, 'port'])]}`));
        expect([path, response.status]).toEqual([path, 200]);
        return response.text();
      };
      try {
        const { rail, road, sea } = suggestedCommands(await inHome('trimodal up --detach', env));
        for (const command of [rail, road, sea]) await inHome(command, env);

        for (const section of Object.values(APPS)) {
          const assets = (await get(section, '/')).match(/(?<=")[./]*page\/[^"]+/g);
          expect(assets.join()).toContain('.js');
          for (const path of [...assets, '/docs/swagger-ui-bundle.js']) await get(section, path);
        }
        expect(await get('road', '/api/eventhub/tachograph-files?tenantKey=default')).toContain(
          'driver-card.ddd',
        );
        await eventually(async () => {
          expect(await get('rail', '/api/trains')).toContain('trainNumber');
          expect(await get('sea', '/api/ais/tracks')).toContain('mmsi');
        });
      } finally {
        await inHome('trimodal down', env);
      }
    },
    LONG_MS,
  );

  it('has written nothing in its own folder', () => {
    expect(changeTimes()).toEqual(afterInstalling);
  });
});
