import { attributeOf, childOf, parseXml, type XmlElement } from '../xml/parse-xml';

const XS = 'http://www.w3.org/2001/XMLSchema';
const BUILT_INS = ['string', 'token', 'dateTime', 'int'] as const;

export interface SimpleType {
  name: string;
  base: (typeof BUILT_INS)[number];
  /** Empty unless the type is an enumeration. */
  values: string[];
}

export interface Field {
  name: string;
  type: SimpleType;
  optional: boolean;
  documentation?: string;
}

export interface RecordType {
  name: string;
  fields: Field[];
  documentation?: string;
}

/** A top-level element of the schema. */
export interface Message {
  element: string;
  type: RecordType;
}

export interface Operation {
  name: string;
  request: Message;
  response: Message;
  /** WS-Addressing's default for an output that the WSDL gives no action. */
  responseAction: string;
}

/** A document/literal service whose messages are flat records. */
export interface Contract {
  /** The service is `<name>Service`, its port type `<name>PortType`, and so on. */
  name: string;
  namespace: string;
  xsd: string;
  simpleTypes: SimpleType[];
  recordTypes: RecordType[];
  operations: Operation[];
  fault: Message;
}

/**
 * Reads a service from its XSD. Each pair of elements `XRequest` and `XResponse` is an operation, and
 * `<name>Fault` is the detail of every fault. A schema that needs more than flat records is refused.
 */
export function readContract(name: string, xsd: string): Contract {
  const schema = parseXml(xsd);
  const namespace = required(schema, 'targetNamespace');
  const simpleTypes = childrenOf(schema, 'simpleType').map(readSimpleType);
  const recordTypes = childrenOf(schema, 'complexType').map((type) => readRecordType(type, simpleTypes));
  const messages = childrenOf(schema, 'element').map((element) => ({
    element: required(element, 'name'),
    type: recordTypes.find((type) => type.name === typeName(element, 'type')) ?? unsupported(element),
  }));
  const message = (element: string): Message =>
    messages.find((candidate) => candidate.element === element) ??
    fail(`The schema has no element ${element}.`);

  const operations = messages
    .filter(({ element }) => element.endsWith('Request'))
    .map((request) => {
      const operation = request.element.replace(/Request$/, '');
      const response = message(`${operation}Response`);
      const path = [namespace.replace(/\/$/, ''), `${name}PortType`, response.element];
      return {
        name: operation,
        request,
        response,
        responseAction: path.join(/^urn:/.test(namespace) ? ':' : '/'),
      };
    });
  return { name, namespace, xsd, simpleTypes, recordTypes, operations, fault: message(`${name}Fault`) };
}

function readSimpleType(type: XmlElement): SimpleType {
  const restriction = childOf(type, XS, 'restriction') ?? unsupported(type);
  return {
    name: required(type, 'name'),
    base: builtIn(typeName(restriction, 'base'))?.base ?? unsupported(type),
    values: childrenOf(restriction, 'enumeration').map((value) => required(value, 'value')),
  };
}

function readRecordType(type: XmlElement, simpleTypes: SimpleType[]): RecordType {
  const sequence = childOf(type, XS, 'sequence') ?? unsupported(type);
  const fields = sequence.children.map((field) => {
    if (field.local !== 'element' || attributeOf(field, '', 'maxOccurs')) unsupported(type);
    const name = typeName(field, 'type');
    return {
      name: required(field, 'name'),
      type: simpleTypes.find((simple) => simple.name === name) ?? builtIn(name) ?? unsupported(field),
      optional: attributeOf(field, '', 'minOccurs') === '0',
      documentation: documentationOf(field),
    };
  });
  return { name: required(type, 'name'), fields, documentation: documentationOf(type) };
}

function builtIn(name: string): SimpleType | undefined {
  const base = BUILT_INS.find((candidate) => candidate === name);
  return base && { name, base, values: [] };
}

function documentationOf(element: XmlElement): string | undefined {
  return childOf(childOf(element, XS, 'annotation'), XS, 'documentation')?.text.trim();
}

function childrenOf(parent: XmlElement, local: string): XmlElement[] {
  return parent.children.filter((child) => child.local === local);
}

function typeName(element: XmlElement, attribute: string): string {
  return required(element, attribute).replace(/^.*:/, '');
}

function required(element: XmlElement, attribute: string): string {
  return attributeOf(element, '', attribute) ?? fail(`An xs:${element.local} has no ${attribute}.`);
}

function unsupported(element: XmlElement): never {
  return fail(`${required(element, 'name')} needs more than flat records of ${BUILT_INS.join(', ')}.`);
}

function fail(message: string): never {
  throw new Error(message);
}
