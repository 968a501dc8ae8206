import { dataDir } from '@trimodal/config';
import type { HubOptions } from '../hub-options';
import { requestStatus } from './control';
import { formatStatus, problemsOf } from './status';

export async function showStatus(options: HubOptions): Promise<void> {
  const dir = dataDir(options.dataDir);
  const status = await requestStatus(dir);
  if (!status) throw new Error(`No hub is running on ${dir}. Start one with "trimodal up".`);
  console.log(formatStatus(status, dir));
  if (status.state !== 'running' || problemsOf(status.parts).length > 0) process.exitCode = 1;
}
