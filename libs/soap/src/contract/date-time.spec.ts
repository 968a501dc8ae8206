import fc from 'fast-check';
import { SEEDED } from '@trimodal/testing';
import { resolveDateTime } from './date-time';

const instant = (iso) => ({ kind: 'instant', atMs: Date.parse(iso) });

it.each([
  ['2024-09-30T22:51:00+02:00', '2024-09-30T20:51:00Z'],
  ['2024-09-30T22:51:00.1234567-00:30', '2024-09-30T23:21:00.123Z'],
  ['2024-02-29T24:00:00Z', '2024-03-01T00:00:00Z'],
  ['2024-07-01T12:00:00', '2024-07-01T10:00:00Z'],
  ['2024-12-31T24:00:00', '2024-12-31T23:00:00Z'],
  ['2024-10-27T03:00:00', '2024-10-27T02:00:00Z'],
])('reads %s in Berlin as %s', (text, expected) => {
  expect(resolveDateTime(text, 'Europe/Berlin')).toEqual(instant(expected));
});

it.each([
  ['2023-02-29T10:00:00Z', 'impossible'],
  ['2024-04-31T10:00:00', 'impossible'],
  ['2024-13-01T10:00:00Z', 'impossible'],
  ['2024-01-01T23:59:60Z', 'impossible'],
  ['12024-01-01T10:00:00Z', 'impossible'],
  ['2024-10-27T02:30:00', 'repeated'],
  ['2024-03-31T02:30:00', 'skipped'],
])('finds %s %s in Berlin', (text, kind) => {
  expect(resolveDateTime(text, 'Europe/Berlin')).toEqual({ kind });
});

it('never guesses a zone', () => {
  expect(resolveDateTime('2024-07-01T12:00:00')).toEqual({ kind: 'no-zone' });
});

it('reads back any instant', async () => {
  const dates = fc.date({ min: new Date('1900-01-01'), max: new Date('2999-01-01'), noInvalidDate: true });
  await fc.assert(
    fc.property(dates, (date) => {
      expect(resolveDateTime(date.toISOString())).toEqual({ kind: 'instant', atMs: date.getTime() });
    }),
    SEEDED,
  );
});

it.each([
  ['2024-03-31T02', 'skipped', [1, 2]],
  ['2024-10-27T02', 'repeated', [2, 1]],
])('reads every hour around the change at %s, whichever came before it', (change, kind, [before, after]) => {
  const hours = Array.from({ length: 301 }, (_, index) => index - 150);

  for (const hour of [...hours, ...hours.toReversed()]) {
    const clockMs = Date.parse(`${change}:30Z`) + hour * 3_600_000;
    expect(resolveDateTime(new Date(clockMs).toISOString().slice(0, -1), 'Europe/Berlin')).toEqual(
      hour === 0 ? { kind } : { kind: 'instant', atMs: clockMs - (hour < 0 ? before : after) * 3_600_000 },
    );
  }
  expect(resolveDateTime(`${change}:30:00`, 'UTC')).toEqual(instant(`${change}:30Z`));
});
