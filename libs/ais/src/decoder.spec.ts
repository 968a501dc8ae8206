import { unpackMessage } from './codec/packed';
import { AisDecoder } from './decoder';
import { encodeMessage, withChecksum } from './generate';
import { sentencesOf } from './generate/encode';
import { encodePayload } from './generate/encode-payload';

const NOON = Date.UTC(2026, 4, 4, 12);
const MINUTE = 60_000;
const iso = (ms: number) => new Date(ms).toISOString();

const [REPORT] = encodeMessage({ messageType: 1, mmsi: 211000001, latitude: 54, longitude: 8 });
const tags = (text: string) => `\\${withChecksum(text)}\\`;
const sentence = (text: string) => `!${withChecksum(text)}`;
const inside = (line: string) => line.slice(1, -3);
const announcement = (station: string, date = '2026,5,4') =>
  `$${withChecksum(`PGHP,1,${date},11,59,30,250,219,,${station},1,00`)}`;

function voyage(name: string, { channel = 'A', sequenceId = 3 } = {}) {
  // The destination's last letters lie in the second line, so a splice shows.
  const destination = name.padStart(20, 'X');
  return encodeMessage(
    { messageType: 5, mmsi: 211000001, shipName: name, destination, channel },
    { sequenceId },
  );
}

function decode(...lines: string[]) {
  return new AisDecoder().decode({ value: lines.join('\n'), key: 'mast', timeMs: NOON });
}

function voyages({ messages }: ReturnType<typeof decode>) {
  return messages.map(
    (m) => m.messageType === 5 && `${m.source} ${m.shipName} ${m.destination?.replace(/^X+/, '')}`,
  );
}

const reasons = ({ rejections }: ReturnType<typeof decode>) => rejections.map(({ reason }) => reason);

describe('lines as receivers log them', () => {
  const epoch = NOON / 1000 - 60;
  it.each([
    ['a bare sentence', REPORT, '12:00:00.000', 'mast'],
    ['a tag block', tags(`s:pier 4,c:${epoch}`) + REPORT, '11:59:00.000', 'pier 4'],
    ['milliseconds in a tag', tags(`c:${epoch}123`) + REPORT, '11:59:00.123', 'mast'],
    ['a fraction in a tag', tags(`c:${epoch}.5`) + REPORT, '11:59:00.500', 'mast'],
    ['two tag blocks', tags('s:a:b') + tags(`c:${epoch},t:$5!`) + REPORT, '11:59:00.000', 'a:b'],
    ['a tag block without a checksum', `\\s:Tórshavn\\${REPORT}`, '12:00:00.000', 'Tórshavn'],
    [
      'a group that the checksum leaves out',
      `\\g:1-1-9,${withChecksum(`c:${epoch}`)}\\${REPORT}`,
      '11:59:00.000',
      'mast',
    ],
    ['a tag block on a line of its own', `${tags(`s:pier,c:${epoch}`)}\n${REPORT}`, '11:59:00.000', 'pier'],
    ['a receiver without a clock', tags('c:17') + REPORT, '12:00:00.000', 'mast'],
    ['a $PGHP line', `${announcement('2190047')}\r\n${REPORT}\r\n`, '11:59:30.250', '2190047'],
    ['a $PGHP line without a station', `${announcement('')}\n${REPORT}`, '11:59:30.250', 'mast'],
    ['a $PGHP line of no real day', `${announcement('7', '2026,2,30')}\n${REPORT}`, '12:00:00.000', '7'],
    ['an epoch prefix', `${epoch}.25 ${REPORT}`, '11:59:00.250', 'mast'],
    ['a prefix in nanoseconds', `${epoch}123456789,${REPORT}`, '11:59:00.123', 'mast'],
    ['an ISO prefix', `2026-05-04T11:58:01.5Z ${REPORT}`, '11:58:01.500', 'mast'],
    ['an ISO prefix with an offset', `[2026-05-04 13:58:01+02:00] ${REPORT}`, '11:58:01.000', 'mast'],
    ['a twelve-hour clock', `2026-05-03 11:58:01 PM -12:00 ${REPORT}`, '11:58:01.000', 'mast'],
    ['past a time in an ambiguous zone', `2026-05-04 06:58:01 CST ${REPORT}`, '12:00:00.000', 'mast'],
    ['past an ambiguous date', `05/04/2026 11:58:01 ${REPORT}`, '12:00:00.000', 'mast'],
    ['a compact prefix', `20260504115801\t${REPORT}`, '11:58:01.000', 'mast'],
    ['a dotted date', `04.05.2026 11:58:01;${REPORT}`, '11:58:01.000', 'mast'],
    ['a row of a spreadsheet', `"2026/05/04 11:58:01","${REPORT}"`, '11:58:01.000', 'mast'],
    ['a time suffix', `${REPORT},${epoch}`, '11:59:00.000', 'mast'],
    ['a time suffix and a counter', `${REPORT},${epoch},17`, '11:59:00.000', 'mast'],
    ['an ISO suffix', `${REPORT},2026-05-04T11:58:01Z`, '11:58:01.000', 'mast'],
    ['a station and a time', `${REPORT},r01XYZ1,${epoch}`, '11:59:00.000', 'r01XYZ1'],
    [
      'signal fields',
      `${REPORT},s28234,d-080,T58.8,S2205,t161300.00,b003669,${epoch}`,
      '11:59:00.000',
      'b003669',
    ],
    ['signal fields alone', `${REPORT},d-080,S2205`, '12:00:00.000', 'mast'],
    ['a byte order mark', `\ufeff${REPORT}`, '12:00:00.000', 'mast'],
    [
      'a checksum in small letters',
      REPORT.slice(0, -2) + REPORT.slice(-2).toLowerCase(),
      '12:00:00.000',
      'mast',
    ],
    ['any talker', sentence(inside(REPORT).replace('AI', '--')), '12:00:00.000', 'mast'],
    ['an id on a single sentence', sentence(inside(REPORT).replace(',,', ',7,')), '12:00:00.000', 'mast'],
    ['an extra field', sentence(`${inside(REPORT)},1234`), '12:00:00.000', 'mast'],
  ])('reads %s', (_, line, time, source) => {
    expect(decode(line)).toMatchObject({
      messages: [{ mmsi: 211000001, latitude: 54, receivedAt: `2026-05-04T${time}Z`, source }],
      rejections: [],
    });
  });

  it('names numbered channels, and marks VDO', () => {
    const lines = [
      inside(REPORT).replace(',A,', ',2,'),
      inside(REPORT).replace(',A,', ',,').replace('VDM', 'VDO'),
    ];

    expect(decode(...lines.map(sentence)).messages).toMatchObject([
      { channel: 'B', ownStation: false },
      { channel: null, ownStation: true },
    ]);
  });

  it("replaces and flags a line's time that is over five minutes ahead", () => {
    const lines = [5 * MINUTE, 5 * MINUTE + 1].map((lead) => tags(`c:${NOON + lead}`) + REPORT);

    expect(decode(...lines).messages.map((m) => [m.receivedAt, m.timeCorrected])).toEqual([
      [iso(NOON + 5 * MINUTE), undefined],
      [iso(NOON), true],
    ]);
  });

  it('tells thousands of stations apart', () => {
    const stations = Array.from({ length: 6000 }, (_, index) => `pier ${index % 3000}`);

    expect(
      decode(...stations.map((name) => tags(`s:${name}`) + REPORT)).messages.map((m) => m.source),
    ).toEqual(stations);
  });

  it('invents neither time nor source', () => {
    expect(new AisDecoder().decode({ value: REPORT }).messages).toMatchObject([
      { receivedAt: null, source: null },
    ]);
  });

  it('counts other sentences and comments as ignored, and blank lines not at all', () => {
    const gps = `$${withChecksum('GPGLL,5400.00,N,00800.00,E,120000,A')}`;

    expect(decode(gps, '', ' \r', `# ${REPORT}`, announcement('1'), REPORT)).toMatchObject({
      lines: 4,
      ignored: 3,
      messages: [{}],
      rejections: [],
    });
  });

  it('applies a $PGHP line to one line, under its own key', () => {
    const decoder = new AisDecoder();
    const sources = (key: string, value: string) =>
      decoder.decode({ key, value, timeMs: NOON }).messages.map((m) => m.source);

    expect(sources('a', announcement('2190047'))).toEqual([]);
    expect(sources('b', REPORT)).toEqual(['b']);
    expect(sources('a', `${REPORT}\n${REPORT}`)).toEqual(['2190047', 'a']);
    expect(decoder.state()).toBeNull();
  });
});

it.each(['legacy-met-hydro', 'met-hydro'])(
  'keeps the readings of a %s report that ends two bytes early',
  (application) => {
    const bits = encodePayload({ messageType: 8, mmsi: 992111001, application, windSpeed: 12, ice: 1 });

    expect(decode(...sentencesOf(bits.slice(0, -16))).messages).toMatchObject([
      { application, windSpeed: 12, ice: null },
    ]);
  },
);

describe('broken lines', () => {
  const withPayload = (payload: string) => sentence(`AIVDM,1,1,,A,${payload},0`);

  it.each([
    ['not-nmea', 'hello'],
    ['not-nmea', REPORT.slice(1)],
    ['no-checksum', REPORT.slice(0, 30)],
    ['no-checksum', REPORT.slice(0, -1)],
    ['bad-checksum', REPORT.replace(',A,', ',B,')],
    ['bad-checksum', '$GPGLL,1*00'],
    ['bad-tag-block', `\\s:pier*00\\${REPORT}`],
    ['bad-tag-block', `\\s:pier${REPORT}`],
    ['malformed-sentence', sentence('AIVDM,1,1')],
    ['malformed-sentence', sentence(inside(REPORT).replace('1,1', '1,2'))],
    ['malformed-sentence', sentence(inside(REPORT).replace(/0$/, '6'))],
    ['bad-payload', withPayload('139>c`@01jPU<GhO2dL3JBh`00Z0')],
    ['too-short', withPayload('')],
    ['too-short', withPayload('139>c`@01jPU<GhO2dL3')],
    ['undefined-message', withPayload('0'.repeat(28))],
    ['undefined-message', withPayload(`H00000<${'0'.repeat(21)}`)],
    ['orphan-fragment', voyage('ALFA')[1]],
  ])('rejects as %s, and reads the next line: %s', (reason, line) => {
    expect(decode(line, REPORT)).toMatchObject({
      lines: 2,
      messages: [{ mmsi: 211000001 }],
      rejections: [{ reason, line, source: 'mast' }],
    });
  });

  it.each(['x', '!', '\\', '1', '\\a\\', `${REPORT},`])(
    'refuses an endless line of %s, and keeps its start',
    (piece) => {
      const { rejections, messages } = decode(
        piece + piece.slice(piece.length > 9 ? -1 : 0).repeat(500_000),
        REPORT,
      );

      expect(rejections.map(({ reason, line }) => [reason, line.length])).toEqual([['line-too-long', 1024]]);
      expect(messages).toHaveLength(1);
    },
  );

  it('finds a line that follows another without a line break', () => {
    const decoded = decode(REPORT.slice(0, 25) + REPORT + tags('s:pier') + REPORT);

    expect(reasons(decoded)).toEqual(['no-checksum']);
    expect(decoded.messages.map((m) => m.source)).toEqual(['mast', 'pier']);
  });

  it('keeps control characters out of all that it gives', () => {
    const decoder = new AisDecoder();
    const value = `a\0b\n\\s:c\0d\\${REPORT}\ne\0${voyage('ALFA')[0]}`;
    const decoded = decoder.decode({ value, key: 'f\0' });

    expect(decoded).toMatchObject({ rejections: [{ line: 'a\ufffdb' }], messages: [{ source: 'c\ufffdd' }] });
    expect(JSON.stringify([decoded, decoder.state()])).not.toContain('\\u0000');
  });
});

describe('fragments', () => {
  const [a1, a2] = voyage('ALFA');
  const [b1, b2] = voyage('BRAVO');

  it.each([
    ['channel', voyage('BRAVO', { channel: 'B' })],
    ['sequence id', voyage('BRAVO', { sequenceId: 4 })],
    ['talker', [b1, b2].map((line) => sentence(inside(line).replace('AI', 'BS')))],
  ])('are kept apart by %s', (_, [first, second]) => {
    expect(voyages(decode(a1, first, a2, second))).toEqual(['mast ALFA ALFA', 'mast BRAVO BRAVO']);
  });

  it.each([
    ['station', ['s:a', 's:b', 's:a', 's:b']],
    ['group, with the station on the first line only', ['g:1-2-7,s:a', 'g:1-2-8,s:b', 'g:2-2-7', 'g:2-2-8']],
    ['the older form of group', ['1G2:7,s:a', '1G2:8,s:b', '2G2:7', '2G2:8']],
  ])('are kept apart by %s', (_, blocks) => {
    const lines = [a1, b1, a2, b2].map((line, index) => tags(blocks[index]) + line);

    expect(voyages(decode(...lines))).toEqual(['a ALFA ALFA', 'b BRAVO BRAVO']);
  });

  it('of a receiver that names itself are kept apart from those of one that does not', () => {
    const lines = [a1, tags('s:b') + b1, a2, tags('s:b') + b2];

    expect(voyages(decode(...lines))).toEqual(['mast ALFA ALFA', 'b BRAVO BRAVO']);
  });

  it("are kept apart by the record's key", () => {
    const decoder = new AisDecoder();
    const records = [
      ['a', a1],
      ['b', b1],
      ['a', a2],
      ['b', b2],
    ];

    expect(records.flatMap(([key, value]) => voyages(decoder.decode({ key, value })))).toEqual([
      'a ALFA ALFA',
      'b BRAVO BRAVO',
    ]);
  });

  it('take time and station from a $PGHP line before the first', () => {
    expect(decode(a1, announcement('7'), b1, b2).messages).toMatchObject([
      { shipName: 'BRAVO', source: '7', receivedAt: '2026-05-04T11:59:30.250Z' },
    ]);
  });

  it('replace a first line whose second was lost', () => {
    const decoded = decode(a1, b1, b2);

    expect(voyages(decoded)).toEqual(['mast BRAVO BRAVO']);
    expect(decoded.rejections).toEqual([{ reason: 'incomplete-message', line: a1, source: 'mast' }]);
  });

  it('are not joined across a missing line', () => {
    const [first, , third] = encodeMessage({ messageType: 14, mmsi: 1, text: 'A'.repeat(150) });

    expect(decode(first, third)).toMatchObject({ messages: [], rejections: [{ reason: 'orphan-fragment' }] });
  });

  it('are not joined when their own times lie minutes apart', () => {
    expect(reasons(decode(tags(`c:${NOON - 3 * MINUTE}`) + a1, tags(`c:${NOON}`) + b2))).toEqual([
      'orphan-fragment',
    ]);
  });

  it.each([
    [5 * MINUTE, 1, []],
    [5 * MINUTE + 1, 0, ['incomplete-message', 'orphan-fragment']],
  ])('wait five minutes of record time, across a restart (%d ms)', (laterMs, count, expected) => {
    const before = new AisDecoder();
    before.decode({ value: `${a1}\n${announcement('')}`, timeMs: NOON });
    const after = new AisDecoder(JSON.parse(JSON.stringify(before.state())));
    const decoded = after.decode({ value: a2, timeMs: NOON + laterMs });

    expect([decoded.messages.length, reasons(decoded), after.state()]).toEqual([count, expected, null]);
  });

  it('outlast the bytes of their record, which its owner may reuse', () => {
    const [first, second] = voyage('ONE');
    const value = Buffer.from(`${REPORT}\n${first}\n`);
    const decoder = new AisDecoder();
    decoder.decode({ value, key: 'mast' });
    value.fill('0');

    expect(voyages(decoder.decode({ value: second, key: 'mast' }))).toEqual(['mast ONE ONE']);
  });

  it('leave a snapshot as it was taken', () => {
    const decoder = new AisDecoder();
    decoder.decode({ value: a1 });
    const state = decoder.state();
    decoder.decode({ value: a2 });

    for (let replay = 0; replay < 2; replay++)
      expect(new AisDecoder(state).decode({ value: a2 }).messages).toHaveLength(1);
  });

  it('are bounded in number, and each is rejected in the end', () => {
    const decoder = new AisDecoder();
    const value = Array.from({ length: 4100 }, (_, station) => tags(`s:${station}`) + a1).join('\n');

    expect(decoder.decode({ value }).rejections.map(({ source }) => source)).toEqual(['0', '1', '2', '3']);
    expect(decoder.end().rejections).toHaveLength(4096);
    expect(decoder.state()).toBeNull();
  });
});

describe('packed messages', () => {
  it('unpack to the messages, also after a trip through JSON', () => {
    const own = encodeMessage({
      messageType: 18,
      mmsi: 2,
      ownStation: true,
      receivedAt: iso(NOON + 9 * MINUTE),
    });
    const value = [REPORT, 'junk', ...voyage('ALFA'), ...own].join('\n');
    const { messages, packed } = new AisDecoder(null, { pack: true }).decode({
      value,
      key: 'mast',
      timeMs: NOON,
    });

    expect(messages).toHaveLength(3);
    expect(JSON.parse(JSON.stringify(packed)).map(unpackMessage)).toEqual(messages);
  });
});
