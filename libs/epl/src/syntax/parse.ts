import { parse } from './epl.peggy';
import { EplError } from './epl-error';
import type { Statement } from './tree';

export interface EplSource {
  /** For error messages. */
  name: string;
  text: string;
}

interface GrammarError extends Error {
  location: { start: { offset: number; line: number; column: number } };
  /** Null when a rule refused the text with a message of its own. */
  expected: unknown[] | null;
}

export function parseEpl({ name, text: asSaved }: EplSource): Statement[] {
  // The parser counts lines, and ends a `//` comment, only at LF.
  const text = asSaved.replace(/\r\n?/g, '\n');
  try {
    return parse(text, { grammarSource: name }) as Statement[];
  } catch (error) {
    if (!(error instanceof Error && 'location' in error)) throw error;
    const { location, expected, message } = error as GrammarError;
    const { offset, line, column } = location.start;
    // The parser's own list of expected tokens would offer those that are only there to be refused.
    const [found] = /^\w+|^\S/.exec(text.slice(offset)) ?? [];
    const unexpected = found === undefined ? 'The statement is not complete' : `Unexpected "${found}"`;
    throw new EplError(expected ? unexpected : message, { file: name, line, column });
  }
}
