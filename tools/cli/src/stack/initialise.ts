import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';

/** Has `fill` make the folder under another name first, so that an interrupted first start leaves no half of it. */
export async function initialiseOnce(dir: string, fill: (draft: string) => Promise<void>): Promise<void> {
  if (existsSync(dir)) return;
  const draft = `${dir}.draft`;
  await rm(draft, { recursive: true, force: true });
  await fill(draft);
  await rename(draft, dir);
}
