// The first generation: RSA-1024 with SHA-1, and certificates with message recovery (ISO 9796-2).
import { constants, createHash, createPublicKey, type KeyObject, publicDecrypt, verify } from 'node:crypto';
import { record } from '../format/field';
import { byte, hex, raw, time } from '../format/values';
import type { Scheme } from './scheme';

const keyFields = { id: hex(8), modulus: raw(128), exponent: raw(8) };
export const rsaRoot = record(keyFields);
export const rsaCertificate = record({ signature: raw(128), remainder: raw(58), issuerId: hex(8) });
export const rsaRecovered = record({ header: byte, content: raw(106), hash: raw(20), trailer: byte });
export const rsaContent = record({
  profile: byte,
  issuerId: hex(8),
  application: hex(6),
  equipmentType: byte,
  validTo: time,
  ...keyFields,
});

export const RECOVERY = { header: 0x6a, trailer: 0xbc } as const;
export const RSA_AUTHORITY = 0;
const start = { at: 0, generation: 'gen1' } as const;

function publicKeyOf({ modulus, exponent }: { modulus: Buffer; exponent: Buffer }): KeyObject {
  const jwk = { kty: 'RSA', n: modulus.toString('base64url'), e: exponent.toString('base64url') };
  return createPublicKey({ key: jwk, format: 'jwk' });
}

export const rsaScheme: Scheme = {
  readRoot(bytes) {
    const root = rsaRoot.read({ bytes, ...start });
    return { id: root.id, key: publicKeyOf(root), isAuthority: true, validFrom: null, validTo: null };
  },

  issuerOf: (bytes) => rsaCertificate.read({ bytes, ...start }).issuerId,

  open(bytes, issuer) {
    const { signature, remainder } = rsaCertificate.read({ bytes, ...start });
    const opened = publicDecrypt({ key: issuer.key, padding: constants.RSA_NO_PADDING }, signature);
    const recovered = rsaRecovered.read({ bytes: opened, ...start });
    const whole = Buffer.concat([recovered.content, remainder]);
    const isFramed = recovered.header === RECOVERY.header && recovered.trailer === RECOVERY.trailer;
    if (!isFramed || !createHash('sha1').update(whole).digest().equals(recovered.hash)) return undefined;

    const content = rsaContent.read({ bytes: whole, ...start });
    const isAuthority = content.equipmentType === RSA_AUTHORITY;
    return {
      id: content.id,
      key: publicKeyOf(content),
      isAuthority,
      validFrom: null,
      validTo: content.validTo,
    };
  },

  verify: (data, signature, signer) => verify('sha1', data, signer.key, signature),
};
