import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { closedFolder } from './postgres';

it('finds the folder that would keep another user from the data', async () => {
  const base = realpathSync(mkdtempSync('/tmp/trimodal-test-'));
  const data = join(base, 'home', 'data');
  mkdirSync(data, { recursive: true });
  for (const dir of [base, join(base, 'home'), data]) chmodSync(dir, 0o711);
  expect(await closedFolder(data)).toBeUndefined();

  chmodSync(join(base, 'home'), 0o700);

  expect(await closedFolder(data)).toBe(join(base, 'home'));
  rmSync(base, { recursive: true });
});
