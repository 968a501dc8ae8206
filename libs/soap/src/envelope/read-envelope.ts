import { clientFault, SoapFault } from '../fault';
import { attributeOf, parseXml, qualified, type XmlElement } from '../xml/parse-xml';
import { type Addressing, isAddressingHeader, readAddressing } from './addressing';
import { isSecurityHeader, readPassword } from './security';

export const SOAP_1_1 = 'http://schemas.xmlsoap.org/soap/envelope/';
const NEXT_ACTOR = 'http://schemas.xmlsoap.org/soap/actor/next';

export interface Envelope {
  /** The header blocks that are meant for this server. */
  headers: XmlElement[];
  addressing?: Addressing;
  /** From a WS-Security UsernameToken. */
  password?: string;
  /** The Body's one element, unless it is empty. */
  payload?: XmlElement;
}

export function readEnvelope(text: string): Envelope {
  const root = parseXml(text);
  if (root.local !== 'Envelope') {
    throw invalid(`The root element must be a SOAP Envelope, not ${qualified(root)}.`);
  }
  if (root.uri !== SOAP_1_1) {
    const message = `This service speaks SOAP 1.1. The Envelope must be {${SOAP_1_1}}Envelope, not ${qualified(root)}.`;
    throw new SoapFault('VersionMismatch', 'VERSION_MISMATCH', message);
  }

  const header = isSoap(root.children[0], 'Header') ? root.children[0] : undefined;
  const [body, trailer] = root.children.slice(header ? 1 : 0);
  if (!isSoap(body, 'Body')) throw invalid('The Envelope must hold a Body, after its Header if it has one.');
  if (trailer) throw invalid(`Nothing may follow the Body, but ${qualified(trailer)} does.`);
  if (body.children.length > 1) throw invalid(`The Body must hold one element, not ${body.children.length}.`);

  const headers = header?.children.filter(isForUs) ?? [];
  return {
    headers,
    addressing: readAddressing(headers),
    password: readPassword(headers),
    payload: body.children[0],
  };
}

/** To be called before anything is done for the request. */
export function checkUnderstood({ headers }: Envelope): void {
  const unknown = headers.find(
    (header) => isMandatory(header) && !isAddressingHeader(header) && !isSecurityHeader(header),
  );
  if (unknown) {
    const message = `The mandatory header ${qualified(unknown)} is not understood.`;
    throw new SoapFault('MustUnderstand', 'MUST_UNDERSTAND', message);
  }
}

function isSoap(element: XmlElement | undefined, local: string): boolean {
  return element?.local === local && element.uri === SOAP_1_1;
}

function isForUs(header: XmlElement): boolean {
  const actor = attributeOf(header, SOAP_1_1, 'actor')?.trim();
  return !actor || actor === NEXT_ACTOR;
}

/** SOAP 1.1 spells it `1`, but some clients write `true`, and they mean it. */
function isMandatory(header: XmlElement): boolean {
  return /^\s*(1|true)\s*$/.test(attributeOf(header, SOAP_1_1, 'mustUnderstand') ?? '');
}

function invalid(message: string): SoapFault {
  return clientFault('INVALID_ENVELOPE', message);
}
