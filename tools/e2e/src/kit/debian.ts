import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { cachedTool, runTool } from '@trimodal/cli/stack';

/** Debian's packages, unpacked rather than installed, so it needs `apt-get` but not root. Their programs need `env`. */
export async function unpackedDebian(
  name: string,
  packages: string[],
): Promise<{ dir: string; env: Record<string, string> }> {
  const dir = await cachedTool(name, packages.join(' '), async (dir) => {
    mkdirSync(dir, { recursive: true });
    await runTool('apt-get', ['download', ...packages], { cwd: dir });
    for (const file of readdirSync(dir)) await runTool('dpkg', ['--extract', file, '.'], { cwd: dir });
  });
  const libraries = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('-linux-gnu'),
  );
  return { dir, env: { LD_LIBRARY_PATH: libraries.map((path) => join(dir, path)).join(':') } };
}
