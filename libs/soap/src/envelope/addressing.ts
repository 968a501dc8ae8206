import { escapeXml } from '../xml/escape';
import type { XmlElement } from '../xml/parse-xml';

/** Each version of WS-Addressing, with its address for "on this connection" and its action for faults. */
const VERSIONS = new Map([
  ['http://www.w3.org/2005/08/addressing', { anonymous: 'anonymous', fault: 'soap/fault' }],
  ['http://schemas.xmlsoap.org/ws/2004/08/addressing', { anonymous: 'role/anonymous', fault: 'fault' }],
]);
const HEADERS = new Set(['Action', 'To', 'From', 'ReplyTo', 'FaultTo', 'MessageID', 'RelatesTo']);

export interface Addressing {
  namespace: string;
  messageId?: string;
}

export function isAddressingHeader({ uri, local }: XmlElement): boolean {
  return VERSIONS.has(uri) && HEADERS.has(local);
}

export function readAddressing(headers: XmlElement[]): Addressing | undefined {
  const own = headers.filter(isAddressingHeader);
  if (own.length === 0) return undefined;
  return { namespace: own[0].uri, messageId: own.find(({ local }) => local === 'MessageID')?.text.trim() };
}

/** The headers of the answer, which always goes back on the caller's connection. Without an action, those of a fault. */
export function writeAddressing({ namespace, messageId }: Addressing, action?: string): string {
  const { anonymous, fault } = VERSIONS.get(namespace)!;
  const header = (name: string, value: string): string =>
    `<wsa:${name} xmlns:wsa="${namespace}">${escapeXml(value)}</wsa:${name}>`;
  return (
    header('Action', action ?? `${namespace}/${fault}`) +
    header('To', `${namespace}/${anonymous}`) +
    (messageId ? header('RelatesTo', messageId) : '')
  );
}
