// `trimodal ais decode` against aiscat and gpsdecode: a file of sentences to a file of JSON lines.
import {
  closeSync,
  createReadStream,
  existsSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generateTraffic } from '@trimodal/ais/generate';
import { ROOT, sharedData } from '@trimodal/testing';
import { gpsdecode, pythonWithDecoders } from '@trimodal/testing/ais-peers';
import { type Benchmark, compare, measureProgram, type Options, type Sample } from '../harness';

interface Corpus {
  job: string;
  lines: string[];
  messages: number;
}

const SENTENCES = 1_000_000;

/** gpsdecode drops talkers that it does not know, which is under one message in a hundred. */
const LEAST_SHARE_DECODED = 0.99;

export const benchmark: Benchmark = async (options) => {
  const sentences = Math.ceil(SENTENCES * options.scale);
  const capture = sharedData('sea/capture-dma-2010.nmea');
  if (existsSync(capture)) await measure(repeatedCapture(capture, sentences), options, 2);
  else console.log('There is no ../shared/data, so only generated traffic is measured.');
  await measure(generatedTraffic(sentences), options);
};

function repeatedCapture(path: string, sentences: number): Corpus {
  const once = readFileSync(path, 'latin1')
    .split(/\r?\n/)
    .filter((line) => /^![A-Z]{2}VD[MO]/.test(line));
  const lines = Array.from({ length: Math.ceil(sentences / once.length) }, () => once).flat();
  const messages = lines.filter((line) => /^.{7}(\d),\1,/.test(line)).length;
  return { job: 'ais decode: real sentences', lines, messages };
}

function generatedTraffic(sentences: number): Corpus {
  const traffic = generateTraffic({ ships: 5000, startMs: Date.UTC(2026, 4, 4), source: 'mast' });
  const lines: string[] = [];
  let messages = 0;
  for (; lines.length < sentences; messages++) lines.push(...traffic.next().value.lines);
  return { job: 'ais decode: generated traffic with tag blocks', lines, messages };
}

async function measure({ job, lines, messages }: Corpus, options: Options, target?: number): Promise<void> {
  const [python, gpsd] = [await pythonWithDecoders(), await gpsdecode()];
  const dir = mkdtempSync(join(tmpdir(), 'trimodal-bench-'));
  const [input, output] = [join(dir, 'log.nmea'), join(dir, 'messages.jsonl')];
  writeFileSync(input, `${lines.join('\n')}\n`);

  const contender =
    (command: string, args: string[], leastShare: number, env = {}) =>
    async (): Promise<Sample> => {
      const files = [openSync(input, 'r'), openSync(output, 'w')];
      const cost = await measureProgram(command, args, {
        stdio: [...files, 'ignore'],
        env: { ...process.env, ...env },
      });
      files.forEach(closeSync);
      const written = await countLines(output);
      if (written < leastShare * messages || written > messages)
        throw new Error(`${command} wrote ${written} of ${messages} messages`);
      return { ...cost, items: lines.length };
    };

  const aiscat = join(ROOT, 'tools/bench/src/ais-decode/aiscat_decode.py');
  try {
    await compare(
      {
        job,
        unit: 'sentences',
        by: 'cpu',
        target,
        ours: contender(process.execPath, [join(ROOT, 'dist/cli/main.js'), 'ais', 'decode', input], 1),
        rivals: {
          aiscat: contender(python, [aiscat, input], LEAST_SHARE_DECODED),
          gpsdecode: contender(gpsd.command, ['-j', '-s'], LEAST_SHARE_DECODED, gpsd.env),
        },
      },
      options,
    );
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

async function countLines(path: string): Promise<number> {
  let count = 0;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    for (let at = chunk.indexOf('\n'); at >= 0; at = chunk.indexOf('\n', at + 1)) count++;
  }
  return count;
}
