import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { build } from 'esbuild';

/**
 * Bundles a page for the browser. Each file is named after its content, so it can be cached for ever, and has a
 * gzipped twin, so nothing is compressed while a user waits. An `assets.mjs` beside the entry may write folders of
 * its own, which outlast the next build.
 *
 * @param {string} entry
 * @param {string} outdir
 */
export async function buildPage(entry, outdir) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    entryNames: '[name]-[hash]',
    outdir,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    loader: { '.woff2': 'file', '.png': 'file', '.svg': 'dataurl' },
    logLevel: 'warning',
    write: false,
  });
  await mkdir(outdir, { recursive: true });
  for (const old of await readdir(outdir, { withFileTypes: true })) {
    if (old.isFile()) await rm(join(outdir, old.name));
  }
  for (const { path, contents } of outputFiles) {
    await writeFile(path, contents);
    if (!/\.(woff2|png)$/.test(path)) await writeFile(`${path}.gz`, await promisify(gzip)(contents));
  }

  const assets = join(entry, '..', 'assets.mjs');
  if (existsSync(assets)) await (await import(pathToFileURL(assets).href)).writeAssets(outdir);
}
