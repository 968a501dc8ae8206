import fc from 'fast-check';
import { SEEDED } from '@trimodal/testing';
import { parseXml } from '../xml/parse-xml';
import { findOperation } from './action';
import { readContract } from './contract';
import { createPayloadReader, type PayloadReader, writePayload } from './payload';

const XSD = `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:t="urn:post" targetNamespace="urn:post" elementFormDefault="qualified">
  <xs:element name="SendRequest" type="t:Parcel"/><xs:element name="SendResponse" type="t:Parcel"/>
  <xs:element name="ReturnRequest" type="t:Parcel"/><xs:element name="ReturnResponse" type="t:Parcel"/>
  <xs:element name="PostFault" type="t:Parcel"/>
  <xs:complexType name="Parcel"><xs:sequence>
    <xs:element name="to" type="t:Name"/>
    <xs:element name="due" type="xs:dateTime" minOccurs="0"/>
    <xs:element name="note" type="xs:string" minOccurs="0"/>
  </xs:sequence></xs:complexType>
  <xs:simpleType name="Name"><xs:restriction base="xs:token"><xs:maxLength value="8"/></xs:restriction></xs:simpleType>
</xs:schema>`;

const contract = readContract('Post', XSD);
const { request } = contract.operations[0];
const send = (content) =>
  parseXml(
    `<SendRequest xmlns="urn:post" xmlns:i="http://www.w3.org/2001/XMLSchema-instance">${content}</SendRequest>`,
  );

let read: PayloadReader;
beforeAll(async () => (read = await createPayloadReader(contract)));

it('takes fields in any order, through comments and CDATA, with their whitespace collapsed', () => {
  const payload = send(
    '<due> 2024-01-01T00:00:00Z </due><!-- c --><to i:type="x"> A<!-- c -->\n<![CDATA[<&>]]> </to>',
  );

  expect(read(request, payload)).toEqual({ to: 'A <&>', due: '2024-01-01T00:00:00Z' });
});

it.each(['<due/>', '<due> </due>', '<due i:nil="true"/>', '<due i:nil="1"></due>'])(
  'takes %s as absent',
  (due) => {
    expect(read(request, send(`<to>A</to>${due}`))).toEqual({ to: 'A' });
  },
);

it.each([
  ['', /'to' is required/],
  ['<to i:nil="true"/>', /'to' is required/],
  ['<to i:nil="true">A</to>', /'to' is nil/],
  ['<to>123456789</to>', /'to'.*exceeds the allowed maximum length/],
  ['<to>A</to><due>2023-02-29T00:00:00Z</due>', /'due': '2023-02-29T00:00:00Z' is not a valid value/],
  ['<to>A</to><to>B</to>', /'to' may occur only once/],
  ['<to>A</to><from>B</from>', /'from' is not expected. SendRequest has to, due, note/],
  ['<to xmlns="">A</to>', /'to' must be in the namespace urn:post/],
  ['<to><b>A</b></to>', /'to' may hold only text/],
  ['<to lang="en">A</to>', /'to' may not have the attribute 'lang'/],
  ['<to>A</to>B', /'SendRequest' may hold only elements/],
])('names what is wrong with "%s"', (content, message) => {
  expect(() => read(request, send(content))).toThrow(message);
});

it('reads back any text that it wrote', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (note) => {
      const parcel = { to: ']]><&"', note };
      expect(read(request, parseXml(writePayload(contract, request, parcel)))).toEqual(parcel);
    }),
    SEEDED,
  );
});

it('judges each request by itself, whatever came before it', async () => {
  const text = fc.string({ unit: fc.constantFrom(' ', '\t', '\n', 'a', '&', 'é', '🚂'), maxLength: 12 });
  const due = fc.constantFrom(undefined, '2024-02-29T00:00:00Z', '2023-02-29T00:00:00Z');

  await fc.assert(
    fc.property(text, due, fc.constantFrom(undefined, 'n'), (to, due, note) => {
      const collapsed = to.trim().split(/\s+/).join(' ');
      const reading = () => read(request, parseXml(writePayload(contract, request, { to, due, note })));

      if (collapsed === '' || [...collapsed].length > 8) expect(reading).toThrow("'to'");
      else if (due?.startsWith('2023')) expect(reading).toThrow("'due'");
      else expect(reading()).toEqual({ to: collapsed, due, note });
    }),
    SEEDED,
  );
});

it('stays well-formed for characters that XML cannot carry', () => {
  expect(parseXml(writePayload(contract, request, { to: 'a\u0001\ud800' })).children[0].text).toBe(
    'a\ufffd\ufffd',
  );
});

it('refuses a schema that needs more than flat records', () => {
  expect(() => readContract('Post', XSD.replace('minOccurs="0"', 'maxOccurs="9"'))).toThrow(
    'Parcel needs more',
  );
});

describe('the action', () => {
  it.each([
    undefined,
    '',
    '""',
    'Send',
    '"Send"',
    'urn:post:Send',
    '"http://post.example/Send"',
    'urn:post#Send',
  ])('may be %s', (action) => expect(findOperation(contract, action, send('')).name).toBe('Send'));

  it.each([
    ['ReSend', send(''), 'UNKNOWN_ACTION'],
    ['', parseXml('<SendRequest/>'), 'UNKNOWN_ACTION'],
    ['', undefined, 'UNKNOWN_ACTION'],
    ['Return', send(''), 'ACTION_MISMATCH'],
    ['Send', undefined, 'ACTION_MISMATCH'],
  ])('"%s" is refused for a body that it does not fit', (action, payload, reason) => {
    expect(() => findOperation(contract, action, payload)).toThrow(expect.objectContaining({ reason }));
  });
});
