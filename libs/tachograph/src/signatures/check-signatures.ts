// The chain is European root → member state → card or unit → data. A file carries the two lower certificates.
import { attempt, type RootKey, type SchemeName, SCHEMES } from './root-key';
import type { CertifiedKey, Scheme } from './scheme';

export type SignatureStatus = 'valid' | 'invalid' | 'unchecked';

interface Verdict {
  status: SignatureStatus;
  /** Why it is not valid. */
  reason?: string;
}

export interface SignatureCheck extends Verdict {
  part: string;
  offset: number;
}

export interface Certificates {
  /** Certifies a newer root with an older one. */
  link?: Buffer;
  memberState?: Buffer;
  equipment?: Buffer;
}

export interface SignedDownload {
  scheme: SchemeName;
  certificates: Certificates;
  parts: { part: string; offset: number; data: Buffer; signature?: Buffer }[];
  /** Certificates are judged as of this time, so a file does not turn invalid in the archive. */
  downloadedAt: string | null;
}

export function checkSignatures(download: SignedDownload, rootKeys: readonly RootKey[]): SignatureCheck[] {
  const scheme = SCHEMES[download.scheme];
  const roots = rootKeys.filter((root) => root.scheme === download.scheme);
  const signer = signerOf(download, scheme, roots);
  return download.parts.map(({ part, offset, data, signature }): SignatureCheck => {
    if (!signature) return { part, offset, ...unchecked('It has no signature') };
    if ('status' in signer) return { part, offset, ...signer };
    if (attempt(() => scheme.verify(data, signature, signer))) return { part, offset, status: 'valid' };
    return { part, offset, ...invalid('The data does not match its signature') };
  });
}

/** A file is valid only if all of it is. */
export function overallStatus(checks: readonly SignatureCheck[]): SignatureStatus {
  if (checks.some(({ status }) => status === 'invalid')) return 'invalid';
  return checks.length > 0 && checks.every(({ status }) => status === 'valid') ? 'valid' : 'unchecked';
}

function signerOf(download: SignedDownload, scheme: Scheme, roots: CertifiedKey[]): CertifiedKey | Verdict {
  const { link, memberState, equipment } = download.certificates;
  if (roots.length === 0) return unchecked('No root key of this generation was given');
  if (!isPresent(memberState) || !isPresent(equipment)) return unchecked('The certificates are missing');

  const rootId = attempt(() => scheme.issuerOf(memberState));
  if (rootId === undefined) return invalid('The member state certificate is damaged');
  const linked = roots.map((root) => link && attempt(() => scheme.open(link, root)));
  const root = [...roots, ...linked].find((key) => key?.id === rootId);
  if (!root) return unchecked(`Root key ${rootId.toUpperCase()} was not given`);

  let issuer = root;
  for (const [name, certificate] of Object.entries({ 'member state': memberState, equipment })) {
    const key = issuer.isAuthority ? attempt(() => scheme.open(certificate, issuer)) : undefined;
    if (!key) return invalid(`The ${name} certificate is not genuine`);
    if (!isValidAt(key, download.downloadedAt)) {
      return invalid(`The ${name} certificate was not valid at the time of the download`);
    }
    issuer = key;
  }
  return issuer;
}

/** Anonymised files hold zeros in place of their certificates. */
function isPresent(certificate: Buffer | undefined): certificate is Buffer {
  return certificate?.some((byte) => byte !== 0) ?? false;
}

function isValidAt({ validFrom, validTo }: CertifiedKey, time: string | null): boolean {
  return time === null || (time >= (validFrom ?? time) && time <= (validTo ?? time));
}

function unchecked(reason: string): Verdict {
  return { status: 'unchecked', reason };
}

function invalid(reason: string): Verdict {
  return { status: 'invalid', reason };
}
