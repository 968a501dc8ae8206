import { dataDir } from '@trimodal/config';
import type { HubOptions } from '../hub-options';
import { requestStop } from './control';

export async function down(options: HubOptions): Promise<void> {
  const dir = dataDir(options.dataDir);
  const wasRunning = await requestStop(dir);
  console.log(wasRunning ? `The hub has stopped. Its data stays in ${dir}.` : `No hub is running on ${dir}.`);
}
