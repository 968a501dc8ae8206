import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { isoTime, readIsoTime } from './iso-time';

const DAY_MS = 86_400_000;

it('spells and reads every day of four centuries, and the first and last years, as Date does', () => {
  const daysFrom = (year, count) =>
    Array.from({ length: count }, (_, day) => Date.parse(`${year}-01-01T00:00Z`) + day * (DAY_MS + 1));
  const times = [...daysFrom('0000', 1500), ...daysFrom('1800', 146_500), ...daysFrom('9996', 1460)];

  expect(times.filter((ms) => isoTime(ms) !== new Date(ms).toISOString())).toEqual([]);
  expect(times.filter((ms) => readIsoTime(isoTime(ms)) !== ms)).toEqual([]);
});

it('spells any time as Date does', () =>
  fc.assert(
    fc.property(
      fc.oneof(fc.integer({ min: -8e15, max: 8e15 }), fc.integer({ min: -1e13, max: 1e13 })),
      (ms) => {
        expect(isoTime(ms)).toBe(new Date(ms).toISOString());
      },
    ),
    SEEDED,
  ));

it('reads any time of day and any zone as Date does, valid or not', () => {
  const two = (max) => fc.integer({ min: 0, max }).map((value) => String(value).padStart(2, '0'));
  const seconds = fc.tuple(two(61), fc.constantFrom('', '.5', '.05', '.123', '.999999999999'));
  const zone = fc.tuple(fc.constantFrom('+', '-'), two(25), fc.constantFrom(':', ''), two(61));
  const joined = (parts, prefix = '') => parts.map((all) => prefix + all.join(''));
  const text = fc.tuple(
    fc.constant('2028-02-29T'),
    two(25),
    fc.constant(':'),
    two(61),
    fc.oneof(fc.constant(''), joined(seconds, ':')),
    fc.oneof(fc.constant('Z'), joined(zone)),
  );
  return fc.assert(
    fc.property(joined(text), (time) => void expect(readIsoTime(time) ?? NaN).toBe(Date.parse(time))),
    { ...SEEDED, numRuns: 3000 },
  );
});

it.each([
  '2026-02-29T06:00:00Z',
  '1900-02-29T06:00:00Z',
  '2026-04-31T06:00:00Z',
  '2026-05-00T06:00:00Z',
  '2026-00-04T06:00:00Z',
  '2026-13-04T06:00:00Z',
  '2026-05-04T24:00:01Z',
  '2026-05-04T06:00:00',
  '2026-05-04',
])('refuses %s', (text) => expect(readIsoTime(text)).toBeUndefined());
