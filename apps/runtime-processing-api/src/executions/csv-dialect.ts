import type { Options } from 'csv-stringify';

/** How the service and its page write CSV. */
export const CSV_DIALECT: Options = {
  record_delimiter: 'windows',
  // Some spreadsheets also split at semicolons and tabs.
  quoted_match: /[\r\n;\t]/,
  // A spreadsheet would run a text that begins like a formula. A negative number is no text.
  escape_formulas: true,
  cast: { boolean: String, number: (value) => ({ value: String(value), escape_formulas: false }) },
};
