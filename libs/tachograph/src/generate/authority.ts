// A made-up certification authority, so that generated files can carry signatures that verify.
import {
  constants,
  createHash,
  generateKeyPairSync,
  type KeyObject,
  privateEncrypt,
  sign,
} from 'node:crypto';
import { type Field, writeAll } from '../format/field';
import { time } from '../format/values';
import type { Certificates } from '../signatures/check-signatures';
import { ECDSA_AUTHORITY, hashFor, TAG } from '../signatures/ecdsa-scheme';
import type { SchemeName } from '../signatures/root-key';
import {
  RECOVERY,
  RSA_AUTHORITY,
  rsaCertificate,
  rsaContent,
  rsaRecovered,
  rsaRoot,
} from '../signatures/rsa-scheme';
import { findTlv, tlv } from '../signatures/tlv';
import { GEN1_CERTIFICATE_BYTES, GEN1_SIGNATURE_BYTES } from '../unit/unit-layouts';

export interface Signer {
  certificates: Certificates & { memberState: Buffer; equipment: Buffer };
  sign(data: Buffer): Buffer;
}

export type Signers = Record<SchemeName, Signer>;

export interface Authority {
  /** As they would lie in the folder of root keys. */
  rootKeyFiles: Buffer[];
  signers: Signers;
}

export interface AuthorityOptions {
  /** When the equipment's certificates end. */
  validTo?: string;
  /** The curves of the root, the member state and the equipment, as OpenSSL names them. */
  curves?: [string, string, string];
  /** The member state's certificate comes from a newer root, which a link certificate introduces. */
  linked?: boolean;
}

interface Holder {
  id: string;
  equipmentType: number;
  validTo: string;
  publicKey: KeyObject;
  privateKey: KeyObject;
}

const ID = {
  root: 'fd45432000ffff01',
  newerRoot: 'fd45432002ffff01',
  memberState: '0c435a2001ffff01',
  equipment: '0000000101260101',
};
const VALID_FROM = '2018-06-14T00:00:00Z';
const VALID_TO = '2052-09-14T00:00:00Z';
const TACHOGRAPH_APPLICATION = 'ff544143484f';
const DRIVER_CARD = 1;

function unsigned(certificateBytes: number, signatureBytes: number): Signer {
  const certificate = Buffer.alloc(certificateBytes);
  return {
    certificates: { memberState: certificate, equipment: certificate },
    sign: () => Buffer.alloc(signatureBytes),
  };
}

/** Zeros in place of certificates and signatures, which read as unchecked. */
export const UNSIGNED: Signers = {
  gen1: unsigned(GEN1_CERTIFICATE_BYTES, GEN1_SIGNATURE_BYTES),
  gen2: unsigned(204, 64),
};

/** Its keys are new on every call. */
export function createAuthority(options: AuthorityOptions = {}): Authority {
  const [gen1, gen2] = [rsaChain(options), ecdsaChain(options)];
  return { rootKeyFiles: [gen1.root, gen2.root], signers: { gen1: gen1.signer, gen2: gen2.signer } };
}

function bytesOf<T>(layout: Field<T>, value: T): Buffer {
  return writeAll(layout, [value], 'gen1');
}

function rsaChain({ validTo = VALID_TO }: AuthorityOptions): { root: Buffer; signer: Signer } {
  const holder = (id: string, equipmentType: number, until: string): Holder => ({
    id,
    equipmentType,
    validTo: until,
    ...generateKeyPairSync('rsa', { modulusLength: 1024 }),
  });
  const root = holder(ID.root, RSA_AUTHORITY, VALID_TO);
  const state = holder(ID.memberState, RSA_AUTHORITY, VALID_TO);
  const equipment = holder(ID.equipment, DRIVER_CARD, validTo);
  return {
    root: bytesOf(rsaRoot, rsaKeyOf(root)),
    signer: {
      certificates: { memberState: certifyRsa(state, root), equipment: certifyRsa(equipment, state) },
      sign: (data) => sign('sha1', data, equipment.privateKey),
    },
  };
}

function rsaKeyOf({ id, publicKey }: Holder): { id: string; modulus: Buffer; exponent: Buffer } {
  const { n = '', e = '' } = publicKey.export({ format: 'jwk' });
  const exponent = Buffer.concat([Buffer.alloc(8), Buffer.from(e, 'base64url')]).subarray(-8);
  return { id, modulus: Buffer.from(n, 'base64url'), exponent };
}

function certifyRsa(holder: Holder, issuer: Holder): Buffer {
  const issuerId = issuer.id;
  const content = bytesOf(rsaContent, {
    ...holder,
    ...rsaKeyOf(holder),
    profile: 1,
    issuerId,
    application: TACHOGRAPH_APPLICATION,
  });
  const hash = createHash('sha1').update(content).digest();
  const signature = privateEncrypt(
    { key: issuer.privateKey, padding: constants.RSA_NO_PADDING },
    bytesOf(rsaRecovered, { ...RECOVERY, content, hash }),
  );
  return bytesOf(rsaCertificate, { signature, remainder: content.subarray(-58), issuerId });
}

function ecdsaChain(options: AuthorityOptions): { root: Buffer; signer: Signer } {
  const { validTo = VALID_TO, curves = ['brainpoolP256r1', 'P-256', 'P-256'], linked } = options;
  const holder = (id: string, equipmentType: number, namedCurve: string, until = VALID_TO): Holder => ({
    id,
    equipmentType,
    validTo: until,
    ...generateKeyPairSync('ec', { namedCurve }),
  });
  const root = holder(ID.root, ECDSA_AUTHORITY.root, curves[0]);
  const newerRoot = linked ? holder(ID.newerRoot, ECDSA_AUTHORITY.root, curves[0]) : undefined;
  const state = holder(ID.memberState, ECDSA_AUTHORITY.memberState, curves[1]);
  const equipment = holder(ID.equipment, DRIVER_CARD, curves[2], validTo);
  return {
    root: certifyEcdsa(root, root),
    signer: {
      certificates: {
        link: newerRoot && certifyEcdsa(newerRoot, root),
        memberState: certifyEcdsa(state, newerRoot ?? root),
        equipment: certifyEcdsa(equipment, state),
      },
      sign: (data) => signEcdsa(data, equipment),
    },
  };
}

function signEcdsa(data: Buffer, { privateKey: key }: Holder): Buffer {
  return sign(hashFor(key), data, { key, dsaEncoding: 'ieee-p1363' });
}

function certifyEcdsa(holder: Holder, issuer: Holder): Buffer {
  const keyInfo = findTlv(holder.publicKey.export({ format: 'der', type: 'spki' }), TAG.sequence).value;
  const algorithm = findTlv(keyInfo, TAG.sequence).value;
  const curve = algorithm.subarray(findTlv(algorithm, TAG.curve).whole.length);
  const point = findTlv(keyInfo, TAG.bitString).value.subarray(1);
  const body = tlv(
    TAG.body,
    tlv(TAG.profile, Buffer.of(0)),
    tlv(TAG.issuerId, Buffer.from(issuer.id, 'hex')),
    tlv(TAG.authorisation, Buffer.from(TACHOGRAPH_APPLICATION, 'hex'), Buffer.of(holder.equipmentType)),
    tlv(TAG.publicKey, curve, tlv(TAG.point, point)),
    tlv(TAG.holderId, Buffer.from(holder.id, 'hex')),
    tlv(TAG.validFrom, bytesOf(time, VALID_FROM)),
    tlv(TAG.validTo, bytesOf(time, holder.validTo)),
  );
  return tlv(TAG.certificate, body, tlv(TAG.signature, signEcdsa(body, issuer)));
}
