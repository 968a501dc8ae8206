// Usage: node tools/build/build.mjs [PROJECT_DIR...]   (default: the four apps and the command)
//
// A project's `src/main.ts` and each `*.worker.ts` become `dist/<project>/<name>.js`, with the workspace's
// libraries inlined and npm packages left outside. `page/main.tsx` becomes `dist/<project>/page/`.
import { existsSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildPage } from './build-page.mjs';
import { SOURCE_FILE, transform } from './transform.cjs';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** @type {import('esbuild').Plugin} */
const sources = {
  name: 'sources',
  setup(bundler) {
    bundler.onLoad({ filter: SOURCE_FILE }, async ({ path }) => ({
      contents: transform(await readFile(path, 'utf8'), path, 'es6'),
    }));
  },
};

const common = { absWorkingDir: root, bundle: true, plugins: [sources], logLevel: 'warning' };

/** @param {string} project a folder such as `apps/ais-track-handler` */
async function buildProject(project) {
  const outdir = join('dist', basename(project));
  const workers = readdirSync(join(root, project, 'src'), { recursive: true }).filter((file) =>
    file.endsWith('.worker.ts'),
  );
  await build({
    ...common,
    entryPoints: ['main.ts', ...workers].map((file) => join(root, project, 'src', file)),
    entryNames: '[name]',
    outdir,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    packages: 'external',
    // The command loads its modules lazily, which turns their constants into variables. This inlines them.
    minifySyntax: project === 'tools/cli',
    sourcemap: 'linked',
    sourcesContent: false,
  });

  const page = join(root, project, 'page', 'main.tsx');
  if (existsSync(page)) await buildPage(page, join(root, outdir, 'page'));
}

const named = process.argv.slice(2);
const all = [...readdirSync(join(root, 'apps')).map((app) => `apps/${app}`), 'tools/cli'];
// esbuild has already printed what went wrong.
await Promise.all((named.length > 0 ? named : all).map(buildProject)).catch((error) => {
  if (!error.errors) throw error;
  process.exitCode = 1;
});
