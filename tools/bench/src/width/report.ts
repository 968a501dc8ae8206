import { figure, printMarkdown } from '../harness';
import type { Probe } from './probe';

export interface Timing extends Pick<Probe, 'name' | 'work'> {
  ms: number;
}

/** Prints the probes of fixed work, and then those whose work grows. In each table the slowest comes first. */
export function report([small, usual, large]: Timing[][]): void {
  const rows = usual
    .map((timing, at) => ({ ...timing, smallMs: small[at].ms, largeMs: large[at].ms }))
    .sort((a, b) => b.largeMs - a.largeMs);
  const times = ({ smallMs, ms, largeMs }: (typeof rows)[number]): string[] => [
    ...[smallMs, ms, largeMs].map(figure),
    `${(largeMs / ms).toFixed(1)}×`,
  ];
  const columns = ['Small, ms', 'Usual, ms', '10×, ms', 'Growth'];
  printMarkdown(
    ['The same work at any size', ...columns],
    rows.filter(({ work }) => !work).map((row) => [row.name, ...times(row)]),
  );
  printMarkdown(
    ['Ten times the work', 'Usual size', ...columns],
    rows.flatMap((row) =>
      row.work ? [[row.name, `${figure(row.work[0])} ${row.work[1]}`, ...times(row)]] : [],
    ),
    2,
  );
}
