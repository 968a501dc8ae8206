// The second generation: ECDSA on NIST and brainpool curves, with card-verifiable certificates.
import { createPublicKey, type KeyObject, verify } from 'node:crypto';
import { time } from '../format/values';
import type { CertifiedKey, Scheme } from './scheme';
import { findTlv, tlv } from './tlv';

export const TAG = {
  certificate: 0x7f21,
  body: 0x7f4e,
  profile: 0x5f29,
  issuerId: 0x42,
  authorisation: 0x5f4c,
  publicKey: 0x7f49,
  curve: 0x06,
  point: 0x86,
  holderId: 0x5f20,
  validFrom: 0x5f25,
  validTo: 0x5f24,
  signature: 0x5f37,
  sequence: 0x30,
  bitString: 0x03,
} as const;

/** The equipment types that end an authorisation. */
export const ECDSA_AUTHORITY = { root: 13, memberState: 14 } as const;
const EC_PUBLIC_KEY_OID = Buffer.from('06072a8648ce3d0201', 'hex');

/** The hash follows the size of the signer's key, which its curve's name holds. */
export function hashFor(key: KeyObject): string {
  const bits = /256|384/.exec(key.asymmetricKeyDetails?.namedCurve ?? '')?.[0] ?? '512';
  return `sha${bits}`;
}

function partOf(certificate: Buffer, tag: number): ReturnType<typeof findTlv> {
  return findTlv(findTlv(certificate, TAG.certificate).value, tag);
}

function certifiedKeyIn(certificate: Buffer): CertifiedKey {
  const field = (tag: number): Buffer => findTlv(partOf(certificate, TAG.body).value, tag).value;
  const timeIn = (tag: number): string | null =>
    time.read({ bytes: field(tag), at: 0, generation: 'gen2v1' });
  const keyInfo = tlv(
    TAG.sequence,
    tlv(TAG.sequence, EC_PUBLIC_KEY_OID, findTlv(field(TAG.publicKey), TAG.curve).whole),
    tlv(TAG.bitString, Buffer.of(0), findTlv(field(TAG.publicKey), TAG.point).value),
  );
  return {
    id: field(TAG.holderId).toString('hex'),
    key: createPublicKey({ key: keyInfo, format: 'der', type: 'spki' }),
    isAuthority: Object.values<unknown>(ECDSA_AUTHORITY).includes(field(TAG.authorisation).at(-1)),
    validFrom: timeIn(TAG.validFrom),
    validTo: timeIn(TAG.validTo),
  };
}

export const ecdsaScheme: Scheme = {
  readRoot: certifiedKeyIn,

  issuerOf: (certificate) => findTlv(partOf(certificate, TAG.body).value, TAG.issuerId).value.toString('hex'),

  open(certificate, issuer) {
    const [body, signature] = [partOf(certificate, TAG.body), partOf(certificate, TAG.signature)];
    return this.verify(body.whole, signature.value, issuer) ? certifiedKeyIn(certificate) : undefined;
  },

  verify: (data, signature, { key }) =>
    verify(hashFor(key), data, { key, dsaEncoding: 'ieee-p1363' }, signature),
};
