// Drivers give the same column as a number, a text or bytes, depending on its type and the server.

export type Cell = string | number | boolean | Date | Buffer | null;

export function textOf(cell: Cell): string | undefined {
  return cell === null ? undefined : String(cell).trim() || undefined;
}

export function numberOf(cell: Cell): number | undefined {
  if (cell === null) return undefined;
  return Buffer.isBuffer(cell) ? cell[0] : Number(cell);
}

export function flagOf(cell: Cell): boolean | undefined {
  return cell === null ? undefined : numberOf(cell) !== 0;
}

/** Undefined unless the column is of a time type: a text could be in any zone. */
export function timeOf(cell: Cell): number | undefined {
  return cell instanceof Date && !Number.isNaN(cell.getTime()) ? cell.getTime() : undefined;
}

/** Under these names whatever the letter case of the operator's own. */
export function columnList(names: readonly string[]): string {
  return names.map((name) => `${name} AS ${name}`).join(', ');
}
