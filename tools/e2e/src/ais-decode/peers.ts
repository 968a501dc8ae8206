// Other people's AIS decoders, installed by package name in the tool cache. They are only ever run.
import { join } from 'node:path';
import { unpackedDebian } from '../kit/debian';
import { pythonPackages } from '../kit/python';

const PYTHON_PACKAGES = ['aiscat==0.68.16', 'pyais==3.3.1'];
const DEBIAN_PACKAGES = ['gpsd-clients', 'libbluetooth3', 'libdbus-1-3', 'libusb-1.0-0'];

/** A Python that has `aiscat` and `pyais`. */
export async function pythonWithDecoders(): Promise<string> {
  const dir = await pythonPackages('ais-decoders', PYTHON_PACKAGES);
  return join(dir, 'bin', 'python');
}

export async function gpsdecode(): Promise<{ command: string; env: Record<string, string> }> {
  const { dir, env } = await unpackedDebian('gpsdecode', DEBIAN_PACKAGES);
  return { command: join(dir, 'usr', 'bin', 'gpsdecode'), env };
}
