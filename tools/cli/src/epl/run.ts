import { readFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { type EplEvent, EplProgram, type EplRun, problemWithEvent } from '@trimodal/epl';
import { ESPER_FILES } from '@trimodal/plans/esper-files';
import { startProgress } from '../progress';

export interface RunOptions {
  statement: string;
}

const MAX_LINE_CHARACTERS = 10_000_000;
/** A CR at the end of a chunk waits, since its LF may come with the next. */
const LINE_END = /\r?\n|\r(?!$)/;
const EXPECTED = 'Expected one {"type":"…","event":{…}} on each line';

export async function runEpl(files: string[], { statement }: RunOptions): Promise<void> {
  const sources = await Promise.all(
    files.map(async (name) => ({ name, text: await readFile(name, 'utf8') })),
  );
  const program = new EplProgram([ESPER_FILES.preprocessor, ...sources]);
  let rows = '';
  const run = program.start({ [statement]: (row) => (rows += `${JSON.stringify(row)}\n`) });
  const send = lineSender(program, run);
  // On a terminal, the rows themselves show the progress.
  const progress = process.stdout.isTTY ? undefined : startProgress('events');

  async function* output(): AsyncGenerator<string> {
    for await (const lines of batchesOfLines(process.stdin.setEncoding('utf8'))) {
      try {
        lines.forEach(send);
      } finally {
        // The rows from before a bad line are still written.
        yield rows;
      }
      rows = '';
      progress?.advance(lines.length);
    }
  }
  await pipeline(output, process.stdout, { end: false }).finally(() => progress?.stop());
}

/** The lines of each chunk together, so that their rows take one write. */
async function* batchesOfLines(chunks: AsyncIterable<string>): AsyncGenerator<string[]> {
  let unfinished = '';
  for await (const chunk of chunks) {
    const lines = (unfinished + chunk).split(LINE_END);
    unfinished = lines.pop() ?? '';
    yield lines;
    if (unfinished.length > MAX_LINE_CHARACTERS) {
      throw new Error(
        `A line of the input is longer than ${MAX_LINE_CHARACTERS} characters; put one event on each`,
      );
    }
  }
  yield [unfinished];
}

function lineSender(program: EplProgram, run: EplRun): (line: string) => void {
  let lineNumber = 0;
  return (untrimmed) => {
    lineNumber++;
    const line = untrimmed.trim();
    if (line === '') return;
    try {
      const { type, event } = (JSON.parse(line) ?? {}) as { type?: unknown; event?: EplEvent };
      if (typeof type !== 'string' || !event) throw new Error(EXPECTED);
      const problem = problemWithEvent(event, program.eventType(type));
      if (problem) throw new Error(problem);
      run.sender(type)(event);
    } catch (error) {
      const { message } = error as Error;
      const reason = error instanceof SyntaxError ? `${EXPECTED} (${message})` : message;
      throw new Error(`Line ${lineNumber} of the input: ${reason}`, { cause: error });
    }
  };
}
