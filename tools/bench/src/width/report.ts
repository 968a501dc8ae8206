import { figure, printMarkdown } from '../harness';
import type { Probe } from './probe';

export interface Timing extends Pick<Probe, 'name' | 'work'> {
  ms: number;
}

/** The timing at the usual size, with the other two. */
interface Row extends Timing {
  smallMs: number;
  largeMs: number;
}

const KINDS = {
  Requests: /^(GET|POST|DELETE) /,
  Commands: /^trimodal /,
  Pages: / page, /,
  Starts: /^The start /,
  Topics: /^\w+\.\w+, /,
};
const TIMES = ['Small, ms', 'Usual, ms', '10×, ms'];

const timesOf = ({ smallMs, ms, largeMs }: Row): string[] => [smallMs, ms, largeMs].map(figure);
const nameOf = ({ name, work }: Row): string => (work ? `${name} (${figure(work[0])} ${work[1]})` : name);
const growthOf = (rows: Row[]): string =>
  `${Math.max(...rows.map(({ ms, largeMs }) => largeMs / ms)).toFixed(1)}×`;

function groupOf({ name, work }: Row): string {
  const [kind] = Object.entries(KINDS).find(([, pattern]) => pattern.test(name))!;
  return `${kind}, ${work ? 'growing' : 'fixed'} work`;
}

/** Prints every probe, the slowest first, and then the digest that the docs show. */
export function report([small, usual, large]: Timing[][]): void {
  const rows = usual
    .map((timing, at): Row => ({ ...timing, smallMs: small[at].ms, largeMs: large[at].ms }))
    .sort((a, b) => b.largeMs - a.largeMs);
  printMarkdown(
    ['Interface (its usual work, where that grows)', ...TIMES, 'Growth'],
    rows.map((row) => [nameOf(row), ...timesOf(row), growthOf([row])]),
  );
  printMarkdown(
    ['Kind', 'The slowest (its usual work)', ...TIMES, 'Most growth in the kind'],
    [...Map.groupBy(rows, groupOf)].map(([kind, own]) => [
      `${kind} (${own.length})`,
      nameOf(own[0]),
      ...timesOf(own[0]),
      growthOf(own),
    ]),
    2,
  );
}
