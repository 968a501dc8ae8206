import { summarize } from '@trimodal/tachograph';
import { type KeyOptions, loadRootKeys, readDownload } from './read-download';

export async function decode(path: string, options: KeyOptions): Promise<void> {
  const file = await readDownload(path, await loadRootKeys(options));
  const { signatureStatus, warnings } = summarize(file);
  process.stdout.write(`${JSON.stringify({ ...file, signatureStatus }, null, 2)}\n`);
  for (const warning of warnings) process.stderr.write(`Warning: ${warning}\n`);
}
