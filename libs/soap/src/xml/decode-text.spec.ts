import { checkMediaType, decodeText } from './decode-text';

const XML = '<a>Käpylä</a>';
const utf16le = (text) => Buffer.from(text, 'utf16le');
const utf16be = (text) => utf16le(text).swap16();

it.each([
  ['UTF-8', Buffer.from(XML), 'text/xml'],
  ['UTF-8 whose BOM outranks the charset', Buffer.from(`\ufeff${XML}`), 'text/xml; charset=iso-8859-1'],
  ['UTF-16LE with a BOM', utf16le(`\ufeff${XML}`), 'text/xml; charset=utf-16'],
  ['UTF-16BE with a BOM', utf16be(`\ufeff${XML}`), 'text/xml; charset=utf-16'],
  ['UTF-16LE without a BOM', utf16le(XML), 'text/xml'],
  ['UTF-16BE without a BOM', utf16be(XML), 'text/xml; charset=utf-16'],
  ['Latin-1 named over HTTP', Buffer.from(XML, 'latin1'), 'text/xml;Charset="ISO-8859-1"'],
])('decodes %s', (_, body, contentType) => {
  expect(decodeText(body, contentType)).toBe(XML);
});

it('follows the XML declaration only where HTTP names no charset', () => {
  const declared = `<?xml version='1.0' encoding='ISO-8859-1'?>${XML}`;

  expect(decodeText(Buffer.from(declared, 'latin1'), 'text/xml')).toBe(declared);
  expect(decodeText(Buffer.from(declared), 'text/xml; charset=utf-8')).toBe(declared);
});

it('refuses bytes that are not in the stated encoding, rather than replace them', () => {
  expect(() => decodeText(Buffer.from(XML, 'latin1'), 'text/xml')).toThrow('not valid utf-8');
});

it('refuses an unknown charset or media type with 415', () => {
  const status415 = expect.objectContaining({ httpStatus: 415 });

  expect(() => decodeText(Buffer.from(XML), 'text/xml; charset=morse')).toThrow(status415);
  expect(() => checkMediaType('text/xmlish')).toThrow(status415);
  expect(() => checkMediaType(undefined)).toThrow(status415);
});
