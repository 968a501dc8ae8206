import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { cachedTool, condaEnvironment, runTool } from '@trimodal/cli/stack';

const PACKAGES = {
  helm: ['kubernetes-helm=4.2.0'],
  'docker-compose': ['docker-compose=5.5.1'],
  kubernetes: ['kubernetes-server=1.34.3', 'kubernetes-client=1.34.3', 'etcd=3.4.16'],
};

/** Installing a tool may take this long. */
export const INSTALL_MS = 900_000;

/** The path of an operator's tool, which is installed if it is missing. */
export async function tool(name: keyof typeof PACKAGES, program: string = name): Promise<string> {
  return join(await condaEnvironment(name, PACKAGES[name]), 'bin', program);
}

/** conda-forge's Prometheus lacks this tool. Unless the `PATH` has it, Debian's package is unpacked. */
export async function promtool(): Promise<string> {
  if (await runTool('promtool', ['--version']).catch(() => false)) return 'promtool';
  const dir = await cachedTool('promtool', 'Debian', async (cwd) => {
    mkdirSync(cwd);
    const download = 'apt-get download promtool || apt-get download prometheus';
    await runTool('sh', ['-ec', `${download}; dpkg-deb --extract *.deb .; rm *.deb`], { cwd });
  });
  return join(dir, 'usr', 'bin', 'promtool');
}
