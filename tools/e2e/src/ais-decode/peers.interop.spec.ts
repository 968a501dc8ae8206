import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AisDecoder } from '@trimodal/ais';
import { describeWithSharedData, run, sharedData } from '@trimodal/testing';
import { differencesFromGpsd } from './gpsd';
import type { Fields } from './peer-fields';
import { gpsdecode, pythonWithDecoders } from './peers';
import { differencesFromPyais } from './pyais';

const INSTALLATION_MS = 900_000;

const parse = (jsonLines: string): Fields[] =>
  jsonLines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Each of our messages with the talker of its last line. */
function ourMessages(log: string) {
  const decoder = new AisDecoder();
  return log
    .split('\n')
    .flatMap((value) =>
      decoder
        .decode({ value })
        .messages.map((message) => ({ talker: /!(..)/.exec(value)![1], ours: { ...message } as Fields })),
    );
}

/** Walks both lists in step, and counts the reasons for their differences. */
function compare(
  log: string,
  theirs: Fields[],
  drops: (talker: string) => string | undefined,
  differences: typeof differencesFromGpsd,
) {
  const counts: Record<string, number> = {};
  let next = 0;
  for (const { talker, ours } of ourMessages(log)) {
    const dropped = drops(talker);
    for (const reason of dropped ? [dropped] : new Set(differences(ours, theirs[next++])))
      counts[reason] = (counts[reason] ?? 0) + 1;
  }
  expect(next).toBe(theirs.length);
  return counts;
}

describeWithSharedData('real captures, field by field', () => {
  describe.each([
    {
      file: 'capture-dma-2010.nmea',
      gpsd: {
        "gpsd copies part A's name into part B": 7,
        'gpsd drops unknown talkers': 33,
        'gpsd reads a field that the payload cuts off': 1,
        'gpsd writes 0 for what was not sent': 241,
      },
      pyais: {
        'pyais reads a field that the payload cuts off': 154,
        'pyais reads a text past its first @': 1,
        'pyais replaces a reserved ship type': 4,
      },
    },
    { file: 'capture-kystverket-2019.nmea', gpsd: {}, pyais: { 'pyais replaces a reserved ship type': 5 } },
  ])('$file', ({ file, gpsd, pyais }) => {
    const path = sharedData(`sea/${file}`);
    const log = readFileSync(path, 'utf8');

    it(
      'differs from gpsdecode only for known reasons',
      async () => {
        const { command, env } = await gpsdecode();
        // gpsdecode needs a line break after the last line.
        const { stdout } = await run(command, ['-j', '-s', '-u'], { env, input: `${log}\n` });
        const drops = (talker: string) =>
          ['--', 'BY', 'SS'].includes(talker) ? 'gpsd drops unknown talkers' : undefined;

        expect(compare(log, parse(stdout), drops, differencesFromGpsd)).toEqual(gpsd);
      },
      INSTALLATION_MS,
    );

    it(
      'differs from pyais only for known reasons',
      async () => {
        const { stdout } = await run(await pythonWithDecoders(), [join(__dirname, 'pyais_decode.py'), path]);

        expect(compare(log, parse(stdout), () => undefined, differencesFromPyais)).toEqual(pyais);
      },
      INSTALLATION_MS,
    );
  });
});
