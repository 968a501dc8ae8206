import { readFileSync } from 'node:fs';
import { AisDecoder } from '@trimodal/ais';
import { describeWithSharedData, sharedData } from '@trimodal/testing';
import { differencesFromGpsd } from './gpsd';
import type { Fields } from './peer-fields';

const read = (file: string) => readFileSync(sharedData(`sea/${file}`));
const records = (file: string) =>
  read(file)
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function expectFields(message: object, expected: Fields) {
  const close = Object.entries(expected).map(([name, value]) => [
    name,
    typeof value === 'number' ? expect.closeTo(value, name === 'rateOfTurn' ? 1 : 6) : value,
  ]);
  const actual = Object.keys(expected).map((name) => [name, (message as Fields)[name] ?? null]);
  expect(actual).toEqual(close);
}

describeWithSharedData("gpsd's conformance set", () => {
  const { messages, rejections } = new AisDecoder().decode({ value: read('conformance.nmea') });
  const expected = records('conformance.expected.jsonl');

  it('has 100 messages, and one line that is no sentence', () => {
    expect([messages.length, rejections.map(({ reason }) => reason)]).toEqual([100, ['not-nmea']]);
  });

  it('gives the expected values', () => {
    expected.forEach((record, index) => expectFields(messages[index], record.expect));
  });

  it("agrees with every one of gpsd's unscaled fields, but for its known faults", () => {
    const differences = expected.flatMap((record, index) =>
      differencesFromGpsd({ ...messages[index] }, record.gpsdUnscaled),
    );

    expect([...new Set(differences)].sort()).toEqual([
      "gpsd copies part A's name into part B",
      'gpsd decodes an application that we pass on raw',
      'gpsd does not read the radio status of type 26',
      'gpsd fills the last byte of data with the bits that follow',
      'gpsd omits two spare bits in addressed types 25 and 26',
      'gpsd reads a field that the payload cuts off',
      'gpsd writes 0 for what was not sent',
    ]);
  });
});

describeWithSharedData('faults reported against other decoders', () => {
  it.each(records('cases.jsonl').filter(({ name }) => !name.startsWith('track-')))(
    '$name',
    ({ lines, expect: expected }) => {
      const { messages: count, ...fields } = expected;
      const { messages } = new AisDecoder().decode({ value: lines.join('\n') });

      expect(messages).toHaveLength(count);
      expectFields(messages.at(-1) ?? {}, fields);
    },
  );
});

describeWithSharedData('real captures', () => {
  it.each([
    ['capture-dma-2010.nmea', { lines: 8551, ignored: 4051 }, 4051, '2010-06-11T11:46'],
    ['capture-kystverket-2019.nmea', { lines: 1000, ignored: 0 }, 877, '2019-08-07T2'],
  ])('%s decodes whole, with its times, and the same line by line', (file, counts, count, time) => {
    const whole = new AisDecoder().decode({ value: read(file) });
    let decoder = new AisDecoder();
    const byLine = read(file)
      .toString()
      .split('\n')
      .flatMap((value) => {
        decoder = new AisDecoder(JSON.parse(JSON.stringify(decoder.state())));
        return decoder.decode({ value }).messages;
      });

    expect(whole).toMatchObject({ ...counts, rejections: [] });
    expect(whole.messages.filter(({ receivedAt }) => receivedAt?.startsWith(time))).toHaveLength(count);
    expect(JSON.stringify(byLine)).toBe(JSON.stringify(whole.messages));
  });
});
