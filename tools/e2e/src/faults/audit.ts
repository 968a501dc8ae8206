import type { Ledger } from './ledger';

export interface Finding {
  kind: 'lost' | 'duplicated' | 'invented';
  where: string;
  what: string;
}

/** Compares what should be somewhere with what is. */
export class Audit {
  readonly findings: Finding[] = [];
  /** Copies that the contract allows: a caller's retry on an input topic, or a redelivery under the same id. */
  repeats = 0;

  constructor(private readonly ledger: Ledger) {}

  /** Each of `expected` is there exactly as often as it is listed. */
  exactly(where: string, expected: string[], found: string[]): void {
    const counts = tally(expected);
    this.compare(where, counts, found, (what) => counts.get(what)!);
  }

  atLeastOnce(where: string, expected: string[], found: string[]): void {
    this.compare(where, tally([...new Set(expected)]), found, () => Infinity);
  }

  /** Each input is on its topic, and no more often than attempts at it may have got through. */
  arrived(where: string, inputIds: string[], found: string[]): void {
    this.compare(where, tally(inputIds), found, (id) => this.ledger.mostCopies(id));
  }

  private compare(
    where: string,
    least: Map<string, number>,
    found: string[],
    most: (what: string) => number,
  ): void {
    const counts = tally(found);
    for (const [what, wanted] of least) {
      const count = counts.get(what) ?? 0;
      if (count < wanted) this.findings.push({ kind: 'lost', where, what });
      else if (count > most(what)) this.findings.push({ kind: 'duplicated', where, what });
      else this.repeats += count - wanted;
    }
    for (const what of counts.keys())
      if (!least.has(what)) this.findings.push({ kind: 'invented', where, what });
  }
}

function tally(items: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
