export interface PartStatus {
  name: string;
  address: string;
  pid?: number;
  restarts: number;
  /** Why it cannot serve, if it cannot. */
  problem?: string;
}

export interface HubStatus {
  pid: number;
  state: 'starting' | 'running' | 'stopping';
  parts: PartStatus[];
}

export function problemsOf(parts: PartStatus[]): string[] {
  return parts.flatMap(({ name, problem }) => (problem === undefined ? [] : `${name}: ${problem}`));
}

/** Indented rows whose columns line up. */
export function columns(rows: string[][]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column].length));
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(width(column))).join('  ');
  return rows.map((row) => `  ${line(row)}`.trimEnd()).join('\n');
}

export function formatStatus({ pid, state, parts }: HubStatus, dataDir: string): string {
  const rows = parts.map((part) => [
    part.name,
    part.address,
    part.pid === undefined ? '' : `pid ${part.pid}`,
    (part.problem === undefined ? 'ready' : `not ready: ${part.problem}`) +
      (part.restarts > 0 ? ` (restarts: ${part.restarts})` : ''),
  ]);
  return `The hub is ${state} (pid ${pid}), with its data in ${dataDir}.\n\n${columns(rows)}`.trimEnd();
}
