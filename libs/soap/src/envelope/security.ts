import { attributeOf, childOf, type XmlElement } from '../xml/parse-xml';

const WSSE = 'http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-wssecurity-secext-1.0.xsd';

export function isSecurityHeader({ uri, local }: XmlElement): boolean {
  return uri === WSSE && local === 'Security';
}

/** The plain-text password of a WS-Security UsernameToken. A digest is none: checking it would need the password. */
export function readPassword(headers: XmlElement[]): string | undefined {
  const password = childOf(childOf(headers.find(isSecurityHeader), WSSE, 'UsernameToken'), WSSE, 'Password');
  if (!password || attributeOf(password, '', 'Type')?.endsWith('#PasswordDigest')) return undefined;
  return password.text.trim();
}
