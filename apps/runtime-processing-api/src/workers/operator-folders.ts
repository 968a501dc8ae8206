import { readdir, readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ConfigError, type RoadConfig } from '@trimodal/config';
import { createPlanRegistry } from '@trimodal/plans';
import { isScript, type OperatorFile, type PlanRegistry } from '@trimodal/processing';
import { readRootKeys } from '@trimodal/tachograph';

export const OPERATOR_FOLDERS = Symbol('The files of the operator');

/** Keys and plans are small. Whatever else lies in their folders is not loaded. */
const MAX_FILE_BYTES = 1024 ** 2;

/** Read once at start-up, so that every thread has the same. */
export interface OperatorFolders {
  planFiles: { name: string; path: string; text: string }[];
  rootKeyFiles: Uint8Array[];
}

export async function readOperatorFolders({ plansDir, rootKeysDir }: RoadConfig): Promise<OperatorFolders> {
  const rootKeyFiles = (await filesIn(rootKeysDir)).map(({ content }) => content);
  if (rootKeysDir && readRootKeys(rootKeyFiles).length === 0) {
    throw new ConfigError(['road.rootKeysDir holds no European root key']);
  }
  const planFiles = (await filesIn(plansDir)).map(({ content, ...file }) => ({
    ...file,
    text: String(content),
  }));
  return { planFiles, rootKeyFiles };
}

export async function plansOf({ planFiles }: OperatorFolders): Promise<PlanRegistry> {
  try {
    return createPlanRegistry(await Promise.all(planFiles.map(withExport)));
  } catch (error) {
    throw new ConfigError([`road.plansDir: ${(error as Error).message}`]);
  }
}

async function withExport(file: OperatorFolders['planFiles'][number]): Promise<OperatorFile> {
  if (!isScript(file.name)) return file;
  const script = (await import(pathToFileURL(file.path).href).catch((cause: Error) => {
    throw new Error(`${file.name}: ${cause.message}`, { cause });
  })) as { default?: unknown };
  return { ...file, exported: script.default };
}

async function filesIn(folder?: string): Promise<{ name: string; path: string; content: Buffer }[]> {
  if (folder === undefined) return [];
  const files = [];
  for (const name of (await readdir(folder)).filter((one) => !one.startsWith('.')).sort()) {
    const path = join(resolve(folder), name);
    // Kubernetes mounts each file as a link, which `stat` follows.
    const entry = await stat(path);
    if (entry.isFile() && entry.size <= MAX_FILE_BYTES)
      files.push({ name, path, content: await readFile(path) });
  }
  return files;
}
