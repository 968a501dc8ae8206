import type { KeyObject } from 'node:crypto';

/** A public key, and what its certificate says about it. */
export interface CertifiedKey {
  /** In hex. */
  id: string;
  key: KeyObject;
  /** It belongs to a root or a member state, and so may certify other keys. */
  isAuthority: boolean;
  validFrom: string | null;
  validTo: string | null;
}

/** The cryptography of one generation. Its functions may throw on bytes that are no certificate or key. */
export interface Scheme {
  readRoot(bytes: Buffer): CertifiedKey;
  /** The id of the key that signed a certificate. */
  issuerOf(certificate: Buffer): string;
  /** The key inside a certificate, if the issuer did sign it. */
  open(certificate: Buffer, issuer: CertifiedKey): CertifiedKey | undefined;
  verify(data: Buffer, signature: Buffer, signer: CertifiedKey): boolean;
}
