import { ecdsaScheme } from './ecdsa-scheme';
import { rsaRoot, rsaScheme } from './rsa-scheme';
import type { CertifiedKey, Scheme } from './scheme';

export type SchemeName = 'gen1' | 'gen2';
export const SCHEMES: Record<SchemeName, Scheme> = { gen1: rsaScheme, gen2: ecdsaScheme };

export interface RootKey extends CertifiedKey {
  scheme: SchemeName;
}

/** Every European root key's id begins with the nation code and the letters of the Community. */
const EUROPEAN_ID = 'fd454320';

/** Cryptography on untrusted bytes throws in many ways, which all mean the same. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/**
 * The root keys among the contents of some files, as the European Root Certification Authority publishes
 * them: the first generation's 144 bytes and the second's self-signed certificates. The rest is left out.
 */
export function readRootKeys(files: readonly Uint8Array[]): RootKey[] {
  return files.flatMap((file) => {
    const bytes = Buffer.from(file);
    const scheme = bytes.length === rsaRoot.size('gen1') ? 'gen1' : 'gen2';
    const root = attempt(() => SCHEMES[scheme].readRoot(bytes));
    if (!root) return [];
    const isRoot =
      scheme === 'gen1' ? root.id.startsWith(EUROPEAN_ID) : attempt(() => ecdsaScheme.open(bytes, root));
    return isRoot ? [{ ...root, scheme }] : [];
  });
}
