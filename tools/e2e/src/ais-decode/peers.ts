// Other people's AIS decoders, installed by package name in the tool cache. They are only ever run.
import { join } from 'node:path';
import { cachedTool, condaEnvironment, runTool } from '@trimodal/cli/stack';
import { unpackedDebian } from '../kit/debian';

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

export async function gpsdecode(): Promise<{ command: string; env: Record<string, string> }> {
  const { dir, env } = await unpackedDebian('gpsdecode', DEBIAN_PACKAGES);
  return { command: join(dir, 'usr', 'bin', 'gpsdecode'), env };
}
