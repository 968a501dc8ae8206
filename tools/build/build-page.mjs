import { mkdir, rm, writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { build } from 'esbuild';

/**
 * Bundles a page for the browser. Each file is named after its content, so it can be cached for ever, and has a
 * gzipped twin, so nothing is compressed while a user waits.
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
  await rm(outdir, { recursive: true, force: true });
  await mkdir(outdir, { recursive: true });
  for (const { path, contents } of outputFiles) {
    await writeFile(path, contents);
    if (!/\.(woff2|png)$/.test(path)) await writeFile(`${path}.gz`, await promisify(gzip)(contents));
  }
}
