import { clientFault, excerpt, type SoapFault } from '../fault';
import { escapeXml } from '../xml/escape';
import { qualified, type XmlElement } from '../xml/parse-xml';
import type { Contract, Field, Message } from './contract';
import { createValidator, type Values } from './validator';

const XSI = 'http://www.w3.org/2001/XMLSchema-instance';

/** Gives a request's fields as text, or throws a Client fault that names the element and what is wrong with it. */
export type PayloadReader = (message: Message, payload: XmlElement) => object;

/**
 * Clients disagree on the order of fields and on how to leave one out. So a payload is first read into a
 * record, and the schema then judges that record, in its own order.
 */
export async function createPayloadReader(contract: Contract): Promise<PayloadReader> {
  const findViolation = await createValidator(contract);
  return (message, payload) => {
    const values = readFields(contract, message, payload);
    const found = findViolation(message, values);
    if (found !== undefined) throw violation(found);
    return values;
  };
}

/** A message as XML. Fields without a value are left out. */
export function writePayload({ namespace }: Contract, { element, type }: Message, values: object): string {
  let xml = `<${element} xmlns="${namespace}">`;
  for (const { name } of type.fields) {
    const value = (values as Record<string, string | number | undefined>)[name];
    if (value !== undefined) xml += `<${name}>${escapeXml(String(value))}</${name}>`;
  }
  return `${xml}</${element}>`;
}

function readFields({ namespace }: Contract, { element, type }: Message, payload: XmlElement): Values {
  checkAttributes(payload);
  if (payload.text.trim() !== '') throw violation(`Element '${element}' may hold only elements, not text.`);

  const values: Values = {};
  for (const child of payload.children) {
    const field = type.fields.find(({ name }) => name === child.local);
    if (!field) {
      const known = type.fields.map(({ name }) => name).join(', ');
      throw violation(`Element '${excerpt(child.local)}' is not expected. ${element} has ${known}.`);
    }
    if (child.uri !== namespace) {
      throw violation(`Element '${qualified(child)}' must be in the namespace ${namespace}.`);
    }
    if (field.name in values) throw violation(`Element '${field.name}' may occur only once.`);
    values[field.name] = readValue(field, child);
  }

  const missing = type.fields.find(({ name, optional }) => !optional && values[name] === undefined);
  if (missing) throw violation(`Element '${missing.name}' is required, but is missing or empty.`);
  return values;
}

/** An empty element, which is also what a nil one is, counts as absent. */
function readValue({ name, type }: Field, element: XmlElement): string | undefined {
  checkAttributes(element);
  if (element.children.length > 0) throw violation(`Element '${name}' may hold only text, not elements.`);
  const value = type.base === 'string' ? element.text : collapseWhitespace(element.text);
  if (value === '') return undefined;
  if (element.attributes.some((attribute) => attribute.local === 'nil' && /1|true/.test(attribute.value))) {
    throw violation(`Element '${name}' is nil, and so must be empty.`);
  }
  return value;
}

function checkAttributes(element: XmlElement): void {
  const foreign = element.attributes.find(({ uri }) => uri !== XSI);
  if (foreign)
    throw violation(`Element '${element.local}' may not have the attribute '${qualified(foreign)}'.`);
}

/** XML Schema's rule, for which a no-break space is no space. */
function collapseWhitespace(text: string): string {
  return text.replace(/^[ \t\r\n]+|[\t\r\n][ \t\r\n]*| [ \t\r\n]+| $/g, (run, at: number) =>
    at === 0 || at + run.length === text.length ? '' : ' ',
  );
}

function violation(message: string): SoapFault {
  return clientFault('SCHEMA_VIOLATION', message);
}
