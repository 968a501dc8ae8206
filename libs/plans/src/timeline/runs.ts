import type { Span } from '@trimodal/processing';

/** Splits pieces, which are in time order, into runs of alike neighbours with gaps of at most `maxGapMs`. */
export function runsOf<Piece extends Span>(
  pieces: readonly Piece[],
  maxGapMs: number,
  areAlike: (a: Piece, b: Piece) => boolean,
): Piece[][] {
  const runs: Piece[][] = [];
  let previous: Piece | undefined;
  for (const piece of pieces) {
    const continues = previous && piece.startMs - previous.endMs <= maxGapMs && areAlike(previous, piece);
    if (continues) runs[runs.length - 1].push(piece);
    else runs.push([piece]);
    previous = piece;
  }
  return runs;
}
