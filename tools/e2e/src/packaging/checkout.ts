import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { runTool } from '@trimodal/cli/stack';
import { ROOT } from '../kit/programs';

/** Copies what a fresh clone would hold, with the changes that are not yet committed. */
export async function copyCheckout(
  dir: string,
  wanted: (file: string) => boolean = () => true,
): Promise<void> {
  const listed = await runTool('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  for (const file of listed.split('\0')) {
    if (file && wanted(file) && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(dir, file));
  }
}
