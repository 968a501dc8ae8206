import { join } from 'node:path';
import { condaEnvironment, findOnPath } from '@trimodal/cli/stack';
import { unpackedDebian } from '../kit/debian';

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

/** conda-forge's Prometheus lacks this tool. Unless the `PATH` has it, it comes from Debian 12's. */
export async function promtool(): Promise<string> {
  return (
    findOnPath('promtool') ??
    join((await unpackedDebian('promtool', ['prometheus'])).dir, 'usr', 'bin', 'promtool')
  );
}
