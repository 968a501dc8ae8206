import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import {
  decodeTachograph,
  MAX_FILE_BYTES,
  readRootKeys,
  type RootKey,
  type TachographFile,
  UnreadableFileError,
} from '@trimodal/tachograph';
import { readStart } from '../read-start';
import { systemReason } from '../system-reason';

export interface KeyOptions {
  rootKeys?: string;
}

/** A key takes a few hundred bytes. Whatever else lies in the folder is not loaded. */
const MAX_KEY_BYTES = 1024;

export async function loadRootKeys({ rootKeys: folder }: KeyOptions): Promise<RootKey[]> {
  if (folder === undefined) return [];
  const names = await readdir(folder).catch(cannotRead(folder));
  const files: Buffer[] = [];
  for (const path of names.map((name) => join(folder, name))) {
    const entry = await stat(path);
    if (entry.isFile() && entry.size <= MAX_KEY_BYTES) files.push(await readFile(path));
  }
  const keys = readRootKeys(files);
  if (keys.length === 0) throw new Error(`${folder} holds no European root key`);
  return keys;
}

/** `-` is standard input. A failure names the file. */
export async function readDownload(path: string, rootKeys: RootKey[]): Promise<TachographFile> {
  if (path === '-' && process.stdin.isTTY) throw new Error('Name a tachograph file, or pipe one in');
  const name = path === '-' ? 'standard input' : path;
  const bytes = await readStart(path, MAX_FILE_BYTES).catch(cannotRead(name));
  try {
    return decodeTachograph(bytes, rootKeys);
  } catch (error) {
    throw error instanceof UnreadableFileError ? new Error(`${name} ${error.message}`) : error;
  }
}

function cannotRead(name: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw new Error(`Cannot read ${name}: ${systemReason(error)}`);
  };
}
