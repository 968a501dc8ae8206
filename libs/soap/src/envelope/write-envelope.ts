import type { SoapFault } from '../fault';
import { escapeXml } from '../xml/escape';
import { SOAP_1_1 } from './read-envelope';

export const SOAP_CONTENT_TYPE = 'text/xml; charset=utf-8';

/** Both arguments are XML. */
export function writeEnvelope(body: string, headers = ''): string {
  const header = headers && `<soap:Header>${headers}</soap:Header>`;
  return `<soap:Envelope xmlns:soap="${SOAP_1_1}">${header}<soap:Body>${body}</soap:Body></soap:Envelope>`;
}

/** The body of a fault. `detail` is XML. Its children are unqualified, as WS-I demands. */
export function writeFault(fault: SoapFault, detail: string): string {
  return (
    `<soap:Fault><faultcode>soap:${fault.faultCode}</faultcode>` +
    `<faultstring>${escapeXml(fault.message)}</faultstring>` +
    `${fault.hasDetail ? `<detail>${detail}</detail>` : ''}</soap:Fault>`
  );
}
