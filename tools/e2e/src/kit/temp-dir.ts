import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A folder that is removed after the enclosing suite. Call it beside `it`, not inside. */
export function tempDir(): string {
  const dir = mkdtempSync(join(tmpdir(), 'trimodal-test-'));
  afterAll(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}
