import type { Position } from './tree';

/** A fault in an `.epl` file. The message names the file, the line and the column. */
export class EplError extends Error {
  constructor(
    reason: string,
    readonly at: Position,
  ) {
    super(`${at.file}, line ${at.line}, column ${at.column}: ${reason}`);
  }
}

export function listOf(names: Iterable<string>): string {
  return [...names].join(', ') || 'none';
}
