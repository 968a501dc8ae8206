import { createHash } from 'node:crypto';
import { Choice, Flag, Must, SectionList, Text, TextList } from '../setting';

export const ALL_TENANTS = '*';

/** Keys are 256 random bits, so a plain hash is as hard to reverse as a slow one. */
export function hashKey(key: string): string {
  return `sha256:${createHash('sha256').update(key).digest('hex')}`;
}

export class ApiKeyConfig {
  @Text('Who holds the key. Two keys with one name are one caller, which lets a key be replaced.')
  name!: string;

  @Must<string>('be a hash as `trimodal keys create` prints it', (hash) => /^sha256:[0-9a-f]{64}$/.test(hash))
  @Text("The key's hash. The key itself is stored nowhere.")
  hash!: string;

  @Choice('A write key may also read.', ['read', 'write'])
  scope: 'read' | 'write' = 'read';

  @TextList('The road tenants that the key reaches. `*` is all of them.')
  tenants = ['default'];
}

export class AuthConfig {
  @SectionList('API keys. With one or more, requests need a key, also on loopback.', ApiKeyConfig)
  keys: ApiKeyConfig[] = [];

  @Flag('Listen beyond loopback with no keys, because something else guards the port.')
  disabled = false;
}
