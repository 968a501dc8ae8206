import { escapeXml, writeEnvelope } from '@trimodal/soap';

export const SERVICE_PATH = '/soap/TrainInfoService';

export interface Reply {
  httpStatus: number;
  /** The text of each innermost element, by its local name. */
  fields: Record<string, string>;
}

export function envelope(operation: string, fields: Record<string, string>): string {
  const content = Object.entries(fields).map(([name, value]) => `<t:${name}>${escapeXml(value)}</t:${name}>`);
  const element = `t:${operation}Request`;
  return writeEnvelope(`<${element} xmlns:t="urn:trimodal:train-info:v1">${content.join('')}</${element}>`);
}

export function fieldsOf(xml: string): Record<string, string> {
  return Object.fromEntries(
    [...xml.matchAll(/<(?:\w+:)?(\w+)[^>]*>([^<]+)<\//g)].map(([, name, text]) => [name, text]),
  );
}

/** Calls the gateway at `url`, and gives a fault as it gives a response. */
export async function call(
  { url }: { url: string },
  operation: string,
  fields: Record<string, string>,
): Promise<Reply> {
  const response = await fetch(url + SERVICE_PATH, {
    method: 'POST',
    headers: { 'content-type': 'text/xml; charset=utf-8', soapaction: `"${operation}"` },
    body: envelope(operation, fields),
  });
  return { httpStatus: response.status, fields: fieldsOf(await response.text()) };
}
