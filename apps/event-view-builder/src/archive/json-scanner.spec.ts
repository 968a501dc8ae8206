import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { JsonScanner } from './json-scanner';

const PATHS = [['a'], ['ö', 'a'], ['a', '1', 'ö']];
const scanners = PATHS.map((path) => new JsonScanner(path));

function expectAsJsonParse(json) {
  const bytes = Buffer.from(json);
  let parsed;
  try {
    parsed = JSON.parse(String(bytes));
  } catch {
    parsed = undefined;
  }
  const isObject = typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed);
  scanners.forEach((scanner, index) => {
    expect(scanner.scan(bytes)).toBe(isObject);
    if (!isObject) return;
    const found = PATHS[index].reduce(
      (at, name) => (typeof at === 'object' ? at?.[name] : undefined),
      parsed,
    );
    expect(scanner.text).toBe(typeof found === 'string' ? found : undefined);
    expect(scanner.hasLineBreak).toBe(/[\r\n]/.test(json));
  });
}

// As text, so that keys can repeat and be escaped.
const space = fc.constantFrom('', '', '', ' ', '\t', '\n', '\r');
const spaced = (text) => fc.tuple(space, text, space).map((parts) => parts.join(''));
const listOf = (item, open, close) =>
  fc.array(item, { maxLength: 4 }).map((all) => open + all.join() + close);
const key = spaced(fc.constantFrom('"a"', '"\\u0061"', '"ö"', '"\\u00F6"', '"1"', '"aa"', '""'));
const { object } = fc.letrec((tie) => ({
  value: spaced(
    fc.oneof(
      { maxDepth: 4 },
      fc.string({ unit: 'binary', maxLength: 3 }).map((text) => JSON.stringify(text)),
      fc.constantFrom('true', 'false', 'null', '0', '-0.5', '12e+3', '1.0E7', '"\\\\"', '"\\"\\/\\b"'),
      tie('object'),
      listOf(tie('value'), '[', ']'),
    ),
  ),
  object: listOf(
    fc.tuple(key, tie('value')).map((member) => member.join(':')),
    '{',
    '}',
  ),
}));

it('finds what JSON.parse finds', () =>
  fc.assert(fc.property(spaced(object), expectAsJsonParse), { ...SEEDED, numRuns: 2000 }));

it('accepts just what JSON.parse accepts, after any slip of a few characters', () =>
  fc.assert(
    fc.property(
      object,
      fc.nat(),
      fc.nat(2),
      fc.string({ unit: fc.constantFrom(...'{}[]",:\\-+.01eunx \n\0\x1f\x7f\ufeff'), maxLength: 2 }),
      (json, place, cut, insert) => {
        const at = place % (json.length + 1);
        expectAsJsonParse(json.slice(0, at) + insert + json.slice(at + cut));
      },
    ),
    { ...SEEDED, numRuns: 4000 },
  ));

it.each([
  '',
  '[]',
  '{}{}',
  '{"a":1,}',
  '{"a":[1,]}',
  '{"a":[,]}',
  '{"a":[}]',
  '{"a":01}',
  '{"a":1.}',
  '{"a":-}',
  '{"a":1e}',
  '{"a":"\\u12"}',
  '{"a":"x","a":{}}',
  '{"a":[0,{"ö":"x"},{"ö":"y"}]}',
  '{"ö":{"a":"x"},"ö":{"b":{"a":"y"}}}',
])('agrees with JSON.parse on %j', expectAsJsonParse);

it('takes nesting that is deeper than the call stack', () => {
  expectAsJsonParse(`{"b":${'['.repeat(200_000)}${']'.repeat(200_000)},"a":"x"}`);
});
