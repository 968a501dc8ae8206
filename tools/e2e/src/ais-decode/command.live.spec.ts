import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { encodeMessage, generateTraffic } from '@trimodal/ais/generate';
import { tempDir, trimodal } from '@trimodal/testing';

const parse = (jsonLines: string) =>
  jsonLines
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

describe('trimodal ais decode', () => {
  const dir = tempDir();
  const decode = (args: string[], input?: string | Buffer) =>
    trimodal(['ais', 'decode', ...args], { input, cwd: dir });
  const [first, second] = encodeMessage({ messageType: 5, mmsi: 211000001, shipName: 'DEMO "A\\B"' });

  it('gives the same messages for a long log, plain or gzip, named or piped', async () => {
    const traffic = generateTraffic({ ships: 500, startMs: Date.UTC(2026, 4, 4) });
    const sent = Array.from({ length: 4000 }, () => traffic.next().value);
    const log = sent.flatMap(({ lines }) => lines).join('\r\n');
    writeFileSync(join(dir, 'plain.nmea'), log);
    writeFileSync(join(dir, 'zipped.log'), gzipSync(log));

    const [plain, ...others] = await Promise.all([
      decode(['plain.nmea']),
      decode(['zipped.log']),
      decode([], gzipSync(log)),
    ]);

    expect(parse(plain.stdout).map(({ mmsi }) => mmsi)).toEqual(sent.map(({ message }) => message.mmsi));
    expect(plain.stderr).toMatch(/^\d+ lines: 4000 messages, 0 ignored, 0 rejected\n$/);
    expect(others).toEqual([plain, plain]);
  });

  it('reads its inputs as one stream, and counts and keeps what it rejects', async () => {
    writeFileSync(join(dir, 'first.nmea'), `junk\n# comment\n${first}`);

    const { code, stdout, stderr } = await decode(
      ['first.nmea', '-', '--source', 'mast', '--rejected', 'bad.jsonl'],
      `${second}\nmore junk\n${first}\n`,
    );

    expect([code, parse(stdout)]).toMatchObject([
      0,
      [{ shipName: 'DEMO "A\\B"', source: 'mast', receivedAt: null }],
    ]);
    expect(stderr).toBe('6 lines: 1 message, 1 ignored, 3 rejected (2 not-nmea, 1 incomplete-message)\n');
    expect(parse(readFileSync(join(dir, 'bad.jsonl'), 'utf8')).map(({ line }) => line)).toEqual([
      'junk',
      'more junk',
      first,
    ]);
  });

  it.each([
    [['missing.nmea'], 'Cannot read missing.nmea: no such file or directory'],
    [['cut.gz'], 'Cannot read cut.gz: damaged gzip data (unexpected end of file)'],
    [['cut.gz', '--rejected', './cut.gz'], '--rejected would overwrite the log ./cut.gz'],
  ])('fails with one line for %j', async (args, message) => {
    writeFileSync(join(dir, 'cut.gz'), gzipSync(first).subarray(0, 20));

    expect(await decode(args)).toMatchObject({ code: 1, stderr: `trimodal: ${message}\n` });
  });

  it('decodes the example', async () => {
    const { stderr } = await trimodal(['ais', 'decode', 'examples/ships.nmea']);

    expect(stderr).toMatch(/: [1-9]\d+ messages, 0 ignored, 0 rejected\n$/);
  });
});
