import fc from 'fast-check';
import { SEEDED } from '@trimodal/testing';
import { SoapFault } from '../fault';
import { writeAddressing } from './addressing';
import { checkUnderstood, readEnvelope, SOAP_1_1 } from './read-envelope';

const WSA = 'http://www.w3.org/2005/08/addressing';
const WSSE = 'http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-wssecurity-secext-1.0.xsd';

const wrap = (content) => `<e:Envelope xmlns:e="${SOAP_1_1}">${content}</e:Envelope>`;
const withHeader = (header) => readEnvelope(wrap(`<e:Header>${header}</e:Header><e:Body/>`));
const nested = (depth) => wrap(`<e:Body>${'<a>'.repeat(depth - 2)}${'</a>'.repeat(depth - 2)}</e:Body>`);

it('matches namespaces, whatever the prefix', () => {
  const { payload } = readEnvelope(
    `<Envelope xmlns="${SOAP_1_1}"><Body><e:Ping xmlns:e="urn:x"/></Body></Envelope>`,
  );

  expect(payload).toMatchObject({ uri: 'urn:x', local: 'Ping' });
});

it.each([
  ['nothing', '', 'MALFORMED_XML'],
  ['an unclosed element', wrap('<e:Body>'), 'MALFORMED_XML'],
  ['an unbound prefix', wrap('<e:Body><x:a/></e:Body>'), 'MALFORMED_XML'],
  ['a DTD', `<!DOCTYPE a [<!ENTITY b "c">]>${wrap('<e:Body/>')}`, 'MALFORMED_XML'],
  ['a processing instruction', wrap('<?run it?><e:Body/>'), 'MALFORMED_XML'],
  [
    'a control character of XML 1.1',
    `<?xml version="1.1"?>${wrap('<e:Body>&#1;</e:Body>')}`,
    'MALFORMED_XML',
  ],
  ['65 levels', nested(65), 'TOO_DEEP'],
  ['another root', '<html/>', 'INVALID_ENVELOPE'],
  ['no Body', wrap('<e:Header/>'), 'INVALID_ENVELOPE'],
  ['a Header after the Body', wrap('<e:Body/><e:Header/>'), 'INVALID_ENVELOPE'],
  ['two payloads', wrap('<e:Body><a/><b/></e:Body>'), 'INVALID_ENVELOPE'],
  ['SOAP 1.2', '<Envelope xmlns="http://www.w3.org/2003/05/soap-envelope"/>', 'VERSION_MISMATCH'],
])('refuses %s, and reads the next envelope', (_, text, reason) => {
  expect(() => readEnvelope(text)).toThrow(expect.objectContaining({ reason }));
  expect(readEnvelope(nested(64)).payload?.local).toBe('a');
});

it('answers any damage with an envelope or a fault', async () => {
  const good = wrap(`<e:Header><Action xmlns="${WSA}">a</Action></e:Header><e:Body><a b="c">d</a></e:Body>`);
  await fc.assert(
    fc.property(fc.nat(good.length), fc.nat(20), fc.string(), (at, cut, insert) => {
      try {
        return readEnvelope(good.slice(0, at) + insert + good.slice(at + cut)).headers.length <= 2;
      } catch (error) {
        return error instanceof SoapFault;
      }
    }),
    SEEDED,
  );
});

describe('headers', () => {
  it.each([
    'e:mustUnderstand="1"',
    'e:mustUnderstand="true" e:actor="http://schemas.xmlsoap.org/soap/actor/next"',
  ])('faults on an unknown one with %s', (attributes) => {
    expect(() => checkUnderstood(withHeader(`<Tx xmlns="urn:x" ${attributes}/>`))).toThrow('{urn:x}Tx');
  });

  it.each(['', 'e:mustUnderstand="0"', 'mustUnderstand="1"', 'e:mustUnderstand="1" e:actor="urn:other"'])(
    'ignores an unknown one with "%s"',
    (attributes) => {
      expect(() => checkUnderstood(withHeader(`<Tx xmlns="urn:x" ${attributes}/>`))).not.toThrow();
    },
  );

  it.each([WSA, 'http://schemas.xmlsoap.org/ws/2004/08/addressing'])(
    'relates the answer in %s',
    (namespace) => {
      const request = withHeader(
        `<MessageID xmlns="${namespace}" e:mustUnderstand="1"> id&amp;1 </MessageID>`,
      );
      checkUnderstood(request);

      const { headers } = withHeader(writeAddressing(request.addressing!, 'urn:done'));

      expect(headers).toContainEqual(
        expect.objectContaining({ uri: namespace, local: 'RelatesTo', text: 'id&1' }),
      );
    },
  );

  it('reads a plain-text password, but no digest', () => {
    const token = (type) =>
      withHeader(
        `<Security xmlns="${WSSE}"><UsernameToken><Password${type}>key</Password></UsernameToken></Security>`,
      );

    expect(token('').password).toBe('key');
    expect(token(' Type="urn:profile#PasswordText"').password).toBe('key');
    expect(token(' Type="urn:profile#PasswordDigest"').password).toBeUndefined();
  });
});
