import type { TableCell } from '@trimodal/processing';
import { stringify } from 'csv-stringify/sync';
import { CSV_DIALECT } from './csv-dialect';

export function csvOf(rows: TableCell[][]): string {
  return stringify(rows, CSV_DIALECT);
}
