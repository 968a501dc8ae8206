import { hashKey, parseConfig } from '@trimodal/config';
import { refuseOpenListening } from './guard';
import { keyOf, KeyRing } from './key-ring';
import { foreignHeader } from './origin';

const basic = (credentials) => `Basic ${Buffer.from(credentials).toString('base64')}`;
const keys = [{ name: 'reader', hash: hashKey('secret'), tenants: ['north'] }];

it.each([
  ['Bearer secret', 'secret'],
  ['bearer  secret', 'secret'],
  [basic('anyone:se:cret'), 'se:cret'],
  [basic('secret:'), 'secret'],
  ['Digest secret', undefined],
  [undefined, undefined],
])('finds the key in %s', (header, key) => {
  expect(keyOf(header)).toBe(key);
});

it('admits a key to its scope and its tenants, and to no more', () => {
  const ring = new KeyRing(parseConfig({ auth: { keys } }));
  const caller = ring.admit('secret', 'read');

  expect(['north', 'south', '*'].map((tenant) => caller.reaches(tenant))).toEqual([true, false, false]);
  expect(() => ring.admit('secret', 'write')).toThrow('may only read');
  expect(() => ring.admit(hashKey('secret'), 'read')).toThrow('not known');
  expect(() => ring.admit(undefined, 'read')).toThrow('Send an API key');
});

it.each([
  [{ host: 'localhost:8080' }, undefined],
  [{ host: '[::1]:8080', origin: 'http://[::1]:8080' }, undefined],
  [{ host: 'hub.example', origin: 'https://hub.example' }, undefined],
  [{ host: 'rebound.example:8080' }, 'Host'],
  [{ host: '127.0.0.1.rebound.example' }, 'Host'],
  [{ host: 'localhost:8080', origin: 'https://other.example' }, 'Origin'],
  [{ host: 'localhost:8080', origin: 'null' }, 'Origin'],
])('on loopback, finds in %j the foreign header %s', (headers, foreign) => {
  expect(foreignHeader(headers, { onLoopback: true, publicUrl: new URL('https://hub.example') })).toBe(
    foreign,
  );
});

it('listens beyond loopback only with keys, or when told that none are needed', () => {
  const listen = (auth) => () =>
    refuseOpenListening(parseConfig({ rail: { host: '0.0.0.0' }, auth }), 'rail');

  expect(listen({})).toThrow('rail.host is not loopback');
  expect(listen({ keys })).not.toThrow();
  expect(listen({ disabled: true })).not.toThrow();
});
