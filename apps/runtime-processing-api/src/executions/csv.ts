import type { TableCell } from '@trimodal/processing';
import { stringify } from 'csv-stringify/sync';

export function csvOf(rows: TableCell[][]): string {
  return stringify(rows, {
    record_delimiter: 'windows',
    // Some spreadsheets also split at semicolons and tabs.
    quoted_match: /[\r\n;\t]/,
    // A spreadsheet would run a text that begins like a formula. A negative number is no text.
    escape_formulas: true,
    cast: { boolean: String, number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
}
