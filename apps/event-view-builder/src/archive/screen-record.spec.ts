import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { JsonScanner } from './json-scanner';
import { LineWriter } from './lines';
import { screenRecord } from './screen-record';

const NOON = Date.parse('2027-01-02T12:00:00Z');
const RULE = { scanner: new JsonScanner(['timestamp']), latenessMs: 3 * 3_600_000 };

const record = (value) => ({
  offset: 7,
  appendedAtMs: NOON,
  value: value === null ? null : Buffer.from(value),
});
const at = (timestamp) => screenRecord(record(JSON.stringify({ timestamp })), RULE);
const lineOf = (value) => String(new LineWriter().write(2, [screenRecord(record(value), RULE)]));

it.each([
  ['2027-01-02T09:00:00.000Z', undefined],
  ['2027-01-02T08:59:59.999Z', 'late'],
  ['2027-01-02T13:00:00.000Z', undefined],
  ['2027-01-02T13:00:00.001Z', 'from-the-future'],
  ['2027-01-02T13:30:00+02:00', undefined],
  ['2027-01-02 11:30+0000', undefined],
  ['2027-01-02T11:30:00', 'no-time'],
  ['2026-11-31T11:30:00Z', 'no-time'],
  ['2027-01-02T25:30:00Z', 'no-time'],
  [NOON, 'no-time'],
  [undefined, 'no-time'],
])('judges an event of %s that reached Kafka at noon as %s', (timestamp, dropped) => {
  expect(at(timestamp).dropped).toBe(dropped);
});

it('places a kept event by its own time, and a dropped one by its append time', () => {
  expect(at('2027-01-02T10:15:00Z').timeMs).toBe(Date.parse('2027-01-02T10:15:00Z'));
  expect(at('2020-01-01T00:00:00Z').timeMs).toBe(NOON);
});

it('follows a path to the time', () => {
  const rule = { scanner: new JsonScanner(['message', 'receivedAt']), latenessMs: Infinity };

  expect(
    screenRecord(record('{"message":{"receivedAt":"2010-06-11T11:46:00Z"}}'), rule).dropped,
  ).toBeUndefined();
  expect(screenRecord(record('{"message":null}'), rule).dropped).toBe('no-time');
});

it('writes an event on one line with its values unchanged', () => {
  expect(lineOf('{"timestamp":"2027-01-02T11:00:00Z",\r\n "id":12345678901234567890,"x":1.10}')).toBe(
    '{"partition":2,"offset":7,"appendedAt":"2027-01-02T12:00:00.000Z","event":{"timestamp":"2027-01-02T11:00:00Z",   "id":12345678901234567890,"x":1.10}}\n',
  );
});

it('keeps a tombstone as a dropped record', () => {
  expect(JSON.parse(lineOf(null))).toMatchObject({ reason: 'unparsable', text: null });
});

it('turns any bytes into one line of JSON that gives them back', () => {
  return fc.assert(
    fc.property(fc.oneof(fc.uint8Array(), fc.string({ unit: 'binary' }), fc.json()), (value) => {
      const line = lineOf(value);
      const { event, text, base64 } = JSON.parse(line);

      expect(line.search(/[\r\n]/)).toBe(line.length - 1);
      if (event) expect(event).toEqual(JSON.parse(Buffer.from(value).toString()));
      else expect(base64 ? Buffer.from(base64, 'base64') : Buffer.from(text)).toEqual(Buffer.from(value));
    }),
    SEEDED,
  );
});
