import { join, resolve } from 'node:path';
import {
  APP_NAMES,
  type AppName,
  APPS,
  type AppSection,
  appUrl,
  type Config,
  dataDir,
  NODE_FLAGS,
  variableOf,
} from '@trimodal/config';
import type { HubOptions } from '../hub-options';
import { expectOk, freePort, isPortFree } from '../stack/ports';
import { Program, type ProgramSpec } from '../stack/program';
import { pinnedNode } from '../stack/toolchain/conda';
import { PACKAGE_DIR } from '../stack/toolchain/folders';
import { runInForeground } from '../stack/toolchain/processes';
import { logFile } from './data-folder';
import type { Part } from './supervisor';

/** An app ends itself after `shutdownTimeout`, so force is only for one that hangs. */
const STOP_MARGIN_MS = 5000;

export type AppPorts = Record<AppSection, { port: number }>;

function portVariable(name: AppName): string {
  return variableOf([APPS[name], 'port']);
}

/** Users' clients know these ports, so one that is taken is an error, unlike a server's. */
export async function appPorts(config: Config): Promise<AppPorts> {
  const owners = new Map<number, AppName>();
  for (const name of APP_NAMES) {
    const { host } = config[APPS[name]];
    const port = config[APPS[name]].port || (await freePort());
    const owner = owners.get(port) ?? ((await isPortFree(port, host)) ? undefined : 'another program');
    if (owner) {
      throw new Error(
        `Port ${port} is taken by ${owner}. Set ${portVariable(name)} to give ${name} another.`,
      );
    }
    owners.set(port, name);
  }
  return Object.fromEntries([...owners].map(([port, name]) => [APPS[name], { port }])) as AppPorts;
}

/** Where the app itself listens, whatever proxy stands in front of it. */
export function directUrl(config: Config, section: AppSection): string {
  return appUrl({ ...config, publicUrls: {} }, section);
}

async function commandFor(
  name: AppName,
  options: HubOptions,
): Promise<Pick<ProgramSpec, 'command' | 'args' | 'env'>> {
  const { node, env } = await pinnedNode();
  const config = options.config ? ['--config', resolve(options.config)] : [];
  return {
    command: node,
    args: [...NODE_FLAGS, join(PACKAGE_DIR, 'dist', name, 'main.js'), ...config],
    env: { ...env, TRIMODAL_DATA_DIR: dataDir(options.dataDir) },
  };
}

/** The four apps, not yet started. `config` has the ports that `appPorts` chose. */
export function prepareApps(config: Config, options: HubOptions): Promise<Part[]> {
  const prepare = async (name: AppName): Promise<Part> => {
    const { command, args, env } = await commandFor(name, options);
    const address = directUrl(config, APPS[name]);
    const program = new Program({
      name,
      command,
      args,
      env: { ...env, [portVariable(name)]: String(config[APPS[name]].port) },
      log: logFile(dataDir(options.dataDir), name),
      expectReady: () => expectOk(`${address}/ready`),
      stopGraceMs: config.shutdownTimeout + STOP_MARGIN_MS,
    });
    return { program, address };
  };
  return Promise.all(APP_NAMES.map(prepare));
}

/** Runs one app, named in full or by its section of the configuration, and gives its exit code. */
export async function serve(app: string, options: HubOptions): Promise<number> {
  const name = APP_NAMES.find((known) => known === app || APPS[known] === app);
  if (!name) {
    const known = APP_NAMES.map((each) => `${each} (${APPS[each]})`);
    throw new Error(`There is no app "${app}". There are: ${known.join(', ')}.`);
  }
  const { command, args, env } = await commandFor(name, options);
  return runInForeground(command, args, { env });
}
