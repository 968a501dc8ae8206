// Usage: node tools/build/build.mjs [PROJECT_DIR...]   (default: the four apps and the command)
//
// An app's `src/main.ts` and each `*.worker.ts` become `dist/<project>/<name>.js`, with the workspace's libraries
// inlined and npm packages left outside. `page/main.tsx` becomes `dist/<project>/page/`.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join, relative, resolve } from 'node:path';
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

const forNode = {
  ...common,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  sourcemap: 'linked',
  sourcesContent: false,
};

/** Gives each command's work a bundle of its own, so that a command loads nothing of another's. */
async function buildCommand() {
  const [outbase, outdir] = [join(root, 'tools/cli/src'), 'dist/cli'];
  /** @type {Set<string>} */
  const works = new Set();
  /** @type {import('esbuild').Plugin} */
  const apart = {
    name: 'apart',
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
        if (kind !== 'dynamic-import') return undefined;
        works.add(`${resolve(resolveDir, path)}.ts`);
        return { path: `./${relative(outbase, resolve(resolveDir, path))}.js`, external: true };
      });
    },
  };
  /** @type {(dir: string) => Record<string, any>} */
  const manifest = (dir) => JSON.parse(readFileSync(join(root, dir, 'package.json'), 'utf8'));
  // The command runs on the user's own Node, and before 20.19 that cannot `require` an ES module.
  const isEsModule = (name) =>
    name.startsWith('preact') || manifest(`node_modules/${name}`).type === 'module';
  const external = Object.keys(manifest('.').dependencies).filter((name) => !isEsModule(name));
  const options = { ...forNode, outbase, outdir, external, supported: { 'dynamic-import': false } };

  await build({ ...options, entryPoints: [join(outbase, 'main.ts')], plugins: [apart, sources] });
  await build({ ...options, entryPoints: [...works] });
}

/** @param {string} project a folder such as `apps/ais-track-handler` */
async function buildProject(project) {
  if (project === 'tools/cli') return buildCommand();
  const outdir = join('dist', basename(project));
  const workers = readdirSync(join(root, project, 'src'), { recursive: true }).filter((file) =>
    file.endsWith('.worker.ts'),
  );
  const entryPoints = ['main.ts', ...workers].map((file) => join(root, project, 'src', file));
  await build({ ...forNode, entryPoints, entryNames: '[name]', outdir, packages: 'external' });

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
