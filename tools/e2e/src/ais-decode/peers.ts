// Other people's AIS decoders, installed by package name in the tool cache. They are only ever run.
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { cachedTool, condaEnvironment, runTool } from '@trimodal/cli/stack';

const PYTHON_PACKAGES = ['aiscat==0.68.16', 'pyais==3.3.1'];
const DEBIAN_PACKAGES = ['gpsd-clients', 'libbluetooth3', 'libdbus-1-3', 'libusb-1.0-0'];

/** A Python that has `aiscat` and `pyais`. */
export async function pythonWithDecoders(): Promise<string> {
  const dir = await cachedTool('ais-decoders', PYTHON_PACKAGES.join(' '), async (dir) => {
    const base = await condaEnvironment('python', ['python=3.12']);
    await runTool(join(base, 'bin', 'python'), ['-m', 'venv', dir]);
    await runTool(join(dir, 'bin', 'pip'), ['install', ...PYTHON_PACKAGES]);
  });
  return join(dir, 'bin', 'python');
}

/** Debian's `gpsdecode`, unpacked rather than installed, so it needs `apt-get` but not root. */
export async function gpsdecode(): Promise<{ command: string; env: Record<string, string> }> {
  const dir = await cachedTool('gpsdecode', DEBIAN_PACKAGES.join(' '), async (dir) => {
    mkdirSync(dir, { recursive: true });
    await runTool('apt-get', ['download', ...DEBIAN_PACKAGES], { cwd: dir });
    for (const file of readdirSync(dir)) await runTool('dpkg', ['--extract', file, '.'], { cwd: dir });
  });
  const libraries = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('-linux-gnu'),
  );
  return {
    command: join(dir, 'usr', 'bin', 'gpsdecode'),
    env: { LD_LIBRARY_PATH: libraries.map((path) => join(dir, path)).join(':') },
  };
}
