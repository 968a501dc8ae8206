import type { XmlDocument, XmlElement, XmlText } from 'libxml2-wasm';
import { excerpt } from '../fault';
import type { Contract, Message } from './contract';

export type Values = Record<string, string | undefined>;

/** Says what the schema has against a message with these fields, if anything. */
export type Validator = (message: Message, values: Values) => string | undefined;

/** A document with some of a message's fields, and the text of each. */
interface Form {
  document: XmlDocument;
  texts: { name: string; text: XmlText }[];
}

/**
 * libxml2 takes three times as long to parse a document as to validate it. So there is one document for each
 * choice of optional fields, and a request only fills in its texts.
 */
export async function createValidator({ xsd, namespace }: Contract): Promise<Validator> {
  const { XmlDocument, XmlValidateError, XsdValidator } = await import('libxml2-wasm');
  const schema = XmlDocument.fromString(xsd);
  // The compiled schema points into its document, so the two must live equally long.
  const compiled = { schema, validator: XsdValidator.fromDoc(schema) };
  const forms = new Map<Message, Form[]>();

  function createForm({ element, type }: Message, values: Values): Form {
    const names = type.fields.map(({ name }) => name).filter((name) => values[name] !== undefined);
    const children = names.map((name) => `<${name}>-</${name}>`).join('');
    const document = XmlDocument.fromString(`<${element} xmlns="${namespace}">${children}</${element}>`);
    const elements = document.find('/*/*') as XmlElement[];
    return {
      document,
      texts: names.map((name, index) => ({ name, text: elements[index].firstChild as XmlText })),
    };
  }

  return (message, values) => {
    if (!forms.has(message)) forms.set(message, []);
    const choice = message.type.fields.reduce(
      (bits, { name }) => 2 * bits + Number(values[name] !== undefined),
      0,
    );
    const { document, texts } = (forms.get(message)![choice] ??= createForm(message, values));
    for (const { name, text } of texts) text.content = values[name]!;
    try {
      compiled.validator.validate(document);
      return undefined;
    } catch (error) {
      if (!(error instanceof XmlValidateError)) throw error;
      return excerpt(error.details[0].message.replaceAll(`{${namespace}}`, '').trim(), 400);
    }
  };
}
