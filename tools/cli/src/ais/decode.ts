import { statSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { AisJsonDecoder, type Outcome } from '@trimodal/ais';
import type { Progress } from '../progress';
import { systemReason } from '../system-reason';
import { readLog } from './read-log';
import { Tally } from './tally';

export interface DecodeOptions {
  source?: string;
  rejected?: string;
}

/** Decodes the files as one stream, since a rotated log may break between a message's fragments. */
export async function decodeLogs(named: string[], options: DecodeOptions): Promise<void> {
  if (named.length === 0 && process.stdin.isTTY) throw new Error('name a log to decode, or pipe one in');
  const files = named.length > 0 ? named : ['-'];
  const rejected = options.rejected === undefined ? undefined : await openRejected(options.rejected, files);
  const decoder = new AisJsonDecoder();
  const tally = new Tally();

  async function report(outcome: Outcome): Promise<void> {
    tally.add(outcome);
    await rejected?.appendFile(
      outcome.rejections.map((rejection) => `${JSON.stringify(rejection)}\n`).join(''),
    );
  }

  const progress = await progressThrough(files);
  try {
    for (const file of files) {
      for await (const value of readLog(file, (bytes) => progress?.advance(bytes))) {
        const decoded = decoder.decode({ value, key: options.source });
        tally.messages += decoded.messageCount;
        await print(decoded.json);
        await report(decoded);
      }
    }
    await report(decoder.end());
  } finally {
    progress?.stop();
    await rejected?.close();
  }
  process.stderr.write(`${tally.summary()}\n`);
}

/** Waits until the bytes are out, because the decoder reuses them. Standard output reports its own errors. */
function print(bytes: Buffer): Promise<void> {
  return new Promise((resolve) => process.stdout.write(bytes, () => resolve()));
}

/** No bar where the messages themselves scroll by. */
async function progressThrough(files: string[]): Promise<Progress | undefined> {
  if (process.stdout.isTTY || !process.stderr.isTTY) return undefined;
  const { startProgress } = await import('../progress');
  const sizes = files.map((file) =>
    file === '-' ? 0 : (statSync(file, { throwIfNoEntry: false })?.size ?? 0),
  );
  return startProgress('bytes', sizes.includes(0) ? undefined : sizes.reduce((sum, size) => sum + size));
}

async function openRejected(path: string, inputs: string[]): Promise<FileHandle> {
  const target = statSync(path, { throwIfNoEntry: false });
  const isInput = inputs.some((file) => {
    const input = statSync(file, { throwIfNoEntry: false });
    return target?.isFile() && input?.ino === target.ino && input.dev === target.dev;
  });
  if (isInput) throw new Error(`--rejected would overwrite the log ${path}`);
  return open(path, 'w').catch((error: unknown) => {
    throw new Error(`cannot write ${path}: ${systemReason(error)}`, { cause: error });
  });
}
