import { SaxesParser } from 'saxes';
import { clientFault, excerpt, SoapFault } from '../fault';

const MAX_DEPTH = 64;
const XMLNS = 'http://www.w3.org/2000/xmlns/';

export interface XmlName {
  /** Empty for a name that is in no namespace. */
  uri: string;
  local: string;
}

export interface XmlAttribute extends XmlName {
  value: string;
}

export interface XmlElement extends XmlName {
  attributes: XmlAttribute[];
  children: XmlElement[];
  /** The element's own text and CDATA, joined. */
  text: string;
}

/** A parser is costly to make, so one is kept, unless it fails halfway. */
let parse = createParser();

/** Parses the XML that SOAP allows, which has neither a DTD nor processing instructions. */
export function parseXml(text: string): XmlElement {
  try {
    return parse(text);
  } catch (error) {
    parse = createParser();
    if (error instanceof SoapFault) throw error;
    const where = excerpt((error as Error).message, 200).replace(/^(\d+):(\d+)/, 'line $1, column $2');
    throw clientFault('MALFORMED_XML', `The XML is not well-formed at ${where}`);
  }
}

function createParser(): (text: string) => XmlElement {
  const open: XmlElement[] = [];
  const addText = (more: string): void => void (open[open.length - 1].text += more);

  const parser = new SaxesParser({ xmlns: true, defaultXMLVersion: '1.0', forceXMLVersion: true });
  // A seventh handler would make V8 keep the parser's fields in a hash table, at a quarter of the speed.
  parser.on('opentag', (tag) => {
    if (open.length > MAX_DEPTH) {
      throw clientFault('TOO_DEEP', `Elements are nested more than ${MAX_DEPTH} deep.`);
    }
    const element: XmlElement = { uri: tag.uri, local: tag.local, attributes: [], children: [], text: '' };
    for (const name in tag.attributes) {
      if (tag.attributes[name].uri !== XMLNS) element.attributes.push(tag.attributes[name]);
    }
    open[open.length - 1].children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('doctype', () => refuse('DTD'));
  parser.on('processinginstruction', () => refuse('processing instruction'));

  return (text) => {
    open.push({ uri: '', local: '', attributes: [], children: [], text: '' });
    parser.write(text).close();
    return open.pop()!.children[0];
  };
}

function refuse(what: string): never {
  throw clientFault('MALFORMED_XML', `A SOAP message may not hold a ${what}.`);
}

export function childOf(parent: XmlElement | undefined, uri: string, local: string): XmlElement | undefined {
  return parent?.children.find((child) => child.local === local && child.uri === uri);
}

export function attributeOf(element: XmlElement, uri: string, local: string): string | undefined {
  return element.attributes.find((attribute) => attribute.local === local && attribute.uri === uri)?.value;
}

/** `{namespace}name`, for messages. */
export function qualified({ uri, local }: XmlName): string {
  return excerpt(uri === '' ? local : `{${uri}}${local}`, 200);
}
