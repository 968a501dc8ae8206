import { randomBytes } from 'node:crypto';
import { type ApiKeyConfig, hashKey } from '@trimodal/config';
import { stringify } from 'yaml';

export interface KeyOptions {
  scope: ApiKeyConfig['scope'];
  tenant: string[];
}

/** The key goes to standard error and the entry to standard output, so `> trimodal.yaml` stores no secret. */
export function createKey(name: string, { scope, tenant }: KeyOptions): void {
  const key = `trimodal_${randomBytes(32).toString('base64url')}`;
  const entry: ApiKeyConfig = { name, hash: hashKey(key), scope, tenants: tenant };
  process.stderr.write(
    `The key, shown only now:\n\n  ${key}\n\nAdd this to the configuration, and restart the apps:\n\n`,
  );
  process.stdout.write(stringify({ auth: { keys: [entry] } }));
}
