import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { AisDecoder, AisJsonDecoder, packedJson, packedJsonList, unpackMessage } from '.';
import { encodeMessage, sentencesOf, withChecksum } from './generate/encode';
import { APPLICATION_FORMS } from './layout/applications';
import type { Form } from './layout/form';
import { MESSAGE_FORMS } from './layout/message-forms';

const binary = (value: number, bits: number) => value.toString(2).padStart(bits, '0');

/** Random bytes, with runs of zeros and ones, which is where the sentinels lie. */
function randomBits(min: number, max: number) {
  const word = fc.oneof(
    { arbitrary: fc.nat(2 ** 30 - 1).map((n) => Math.imul(n, 0x9e3779b1) >>> 2), weight: 6 },
    fc.constantFrom(0, 2 ** 30 - 1),
  );
  const count = Math.ceil(max / 30);
  return fc
    .tuple(fc.array(word, { minLength: count, maxLength: count }), fc.integer({ min, max }))
    .map(([words, length]) =>
      words
        .map((n) => binary(n, 30))
        .join('')
        .slice(0, length),
    );
}

function selecting(form: Form, bits: string) {
  return form.selectors.reduce((all, { offset, bits, only, between }) => {
    const raw = only ? only[all.length % only.length] : between![0] + all.length;
    return all.slice(0, offset) + binary(raw, bits) + all.slice(offset + bits);
  }, bits);
}

const bitsOf = (form: Form, surplus = 200) =>
  randomBits(form.leastBits, form.bits + surplus).map((bits) => selecting(form, bits));

const CARRIERS = [
  binary(8, 6) + '0'.repeat(34),
  binary(6, 6) + '0'.repeat(66),
  `${binary(25, 6)}${'0'.repeat(33)}1`,
];
const carried = (form: Form) =>
  fc
    .tuple(fc.constantFrom(...CARRIERS), bitsOf(form, form.name === 'AreaNotice' ? 870 : 16))
    .map((parts) => parts.join(''));

const FORMS = [
  ...MESSAGE_FORMS.map((form) => [form.name, bitsOf(form)] as const),
  ...APPLICATION_FORMS.map((form) => [form.name, carried(form)] as const),
];

function decodeOne(lines: string[]) {
  const { messages, rejections } = new AisDecoder().decode({ value: lines.join('\n') });
  expect([messages.length, rejections]).toEqual([1, []]);
  return messages[0];
}

describe.each(FORMS)('%s', (_, payloads) => {
  const options = { ...SEEDED, numRuns: 40 };

  it('decodes as it was encoded', () => {
    return fc.assert(
      fc.property(payloads, (bits) => {
        const message = decodeOne(sentencesOf(bits));
        // An application's fields must do without the raw data, and the legacy id is only another reading.
        const isApplication = 'application' in message && message.application !== null;
        const derived = {
          legacyVendorId: undefined,
          ...(isApplication && { data: undefined, dataBits: undefined }),
        };
        const draft = { ...message, ...derived };

        expect({ ...decodeOne(encodeMessage(draft)), ...derived }).toEqual(draft);
      }),
      options,
    );
  });

  it('is the same as an object, as JSON and packed, whatever was decoded before', () => {
    return fc.assert(
      fc.property(payloads, fc.string({ unit: 'binary' }), (bits, key) => {
        const own = sentencesOf(bits).join('\n');
        const value = [...sentencesOf('1'.repeat(1000)), own].join('\n');
        const { messages, packed } = new AisDecoder(null, { pack: true }).decode({
          value: own,
          key,
          timeMs: 1e12,
        });
        const json = new AisJsonDecoder().decode({ value, key, timeMs: 1e12 }).json.toString().split('\n')[1];

        expect(JSON.parse(json)).toEqual(messages[0]);
        expect(json.length).toBe(JSON.stringify(messages[0]).length);
        expect(packedJson(packed[0])).toBe(json);
        expect(String(packedJsonList([packed[0], packed[0]]))).toBe(`${json},${json}`);
        expect(unpackMessage(packed[0])).toEqual(messages[0]);
      }),
      options,
    );
  });
});

describe('a stream', () => {
  const message = fc
    .tuple(fc.oneof(...FORMS.map(([, payloads]) => payloads), randomBits(0, 400)), fc.nat(1))
    .map(([bits, sequenceId]) => sentencesOf(bits, {}, sequenceId));
  const lead = fc.constantFrom(
    '',
    '',
    '1777000000 ',
    ...['s:a', 's:b,c:1777000001', 'g:1-2-5'].map((tags) => `\\${withChecksum(tags)}\\`),
  );
  const damaged = fc
    .tuple(message, fc.nat(80), fc.string({ unit: 'binary-ascii', maxLength: 3 }))
    .map(([[line], at, junk]) => [line.slice(0, at) + junk + line.slice(at + 1)]);
  const resealed = damaged.map(([line]) => [`!${withChecksum(line.slice(1, -3))}`]);
  const other = fc
    .constantFrom(`$${withChecksum('PGHP,1,2026,4,24,3,6,40,5,219,,7,1,00')}`, '$GPTXT*4F', '')
    .map((line) => [line]);
  const piece = fc.tuple(
    lead,
    fc.oneof(
      message,
      message,
      message.map((lines) => lines.slice(0, 1)),
      damaged,
      resealed,
      other,
    ),
  );
  const stream = fc
    .array(
      piece.map(([lead, lines]) => lines.map((line) => lead + line)),
      { maxLength: 20, size: 'max' },
    )
    .map((lines) => lines.flat());

  it('gives the same outcome however it is split, even with a restart after each record', () => {
    return fc.assert(
      fc.property(stream, fc.array(fc.boolean(), { minLength: 7 }), (lines, cuts) => {
        const record = (value: string) => ({ value, key: 'mast', timeMs: 1.8e12 });
        const whole = new AisDecoder();
        const expected = whole.decode(record(lines.join('\n')));

        let decoder = new AisDecoder();
        const records = lines
          .map((line, index) => line + (cuts[index % cuts.length] ? '\u2702' : '\r\n'))
          .join('')
          .split('\u2702');
        const parts = records.map((value) => {
          decoder = new AisDecoder(JSON.parse(JSON.stringify(decoder.state())));
          return decoder.decode(record(value));
        });

        expect(parts.flatMap((part) => part.messages)).toEqual(expected.messages);
        expect(parts.flatMap((part) => part.rejections)).toEqual(expected.rejections);
        expect(parts.reduce((sum, part) => sum + part.ignored, 0)).toBe(expected.ignored);
        expect(decoder.end()).toEqual(whole.end());
      }),
      SEEDED,
    );
  });

  it('accounts for every line', () => {
    return fc.assert(
      fc.property(stream, (lines) => {
        const decoder = new AisDecoder(null, { pack: true });
        const { lines: count, ignored, rejections, packed } = decoder.decode({ value: lines.join('\n') });
        const inMessages = packed.reduce(
          (sum, text) => sum + Math.ceil(text.split(',')[1].slice(2).length / 60),
          0,
        );

        expect(inMessages + ignored + rejections.length + decoder.end().rejections.length).toBe(count);
      }),
      SEEDED,
    );
  });

  it('of any bytes throws nothing, and never costs the line after it', () => {
    const [good] = encodeMessage({ messageType: 1, mmsi: 211000001 });
    const noise = fc.oneof(
      fc.uint8Array({ size: 'medium' }),
      fc.string({ unit: fc.constantFrom(...'!$\\*,:c1', 'AIVDM', 'PGHP,1,', '00') }),
    );
    return fc.assert(
      fc.property(noise, (bytes) => {
        const value = Buffer.concat([Buffer.from(bytes as Uint8Array), Buffer.from(`\n${good}`)]);

        expect(new AisDecoder().decode({ value }).messages.at(-1)?.mmsi).toBe(211000001);
      }),
      { ...SEEDED, numRuns: 1000 },
    );
  });

  it('may come to more JSON than the writer holds at once', () => {
    const lines = Array.from({ length: 8000 }, (_, mmsi) => encodeMessage({ messageType: 1, mmsi })[0]);
    const { json } = new AisJsonDecoder().decode({ value: lines.join('\n') });

    expect(
      json
        .toString()
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).mmsi),
    ).toEqual([...lines.keys()]);
  });
});
