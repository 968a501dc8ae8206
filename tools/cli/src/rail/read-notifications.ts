import type { Movement } from '@trimodal/schemas/train-info.generated';
import { excerpt } from '@trimodal/soap';
import { type CsvError, parse } from 'csv-parse/sync';
import { readTime, type TimeOptions } from './read-time';

const REQUIRED = ['trainNumber', 'eventType', 'stationCode', 'actualTime'] as const;
const COLUMNS = [...REQUIRED, 'stationName', 'scheduledTime', 'platform', 'messageId'] as const;
const SEPARATORS = [',', ';', '\t', '|'];
/** Room for a title and notes above the header. */
const MAX_HEADER_ROW = 50;
const LINE_END = /\r\n|\n|\r/;
const LENIENT = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
};

type Column = (typeof COLUMNS)[number];

export interface Notification {
  /** As a spreadsheet counts: the file's first row is 1. */
  row: number;
  operation: 'NotifyArrival' | 'NotifyDeparture';
  movement: Movement;
}

interface Header {
  row: number;
  separator: string;
  /** The column that each cell names, if any. */
  columns: (Column | undefined)[];
}

/** Reads a whole CSV file, or throws an error that names the first bad row and its column. */
export function readNotifications(csv: string, options: TimeOptions = {}): Notification[] {
  const header = findHeader(csv.split(LINE_END, MAX_HEADER_ROW));
  return splitRows(csv, header).flatMap((cells, index) => {
    // Files that were joined repeat their header.
    const skip =
      cells.every((cell) => cell.trim() === '') || cells.some((cell) => columnNamed(cell) === 'eventType');
    return skip ? [] : [readRow(cells, header.row + 1 + index, header, options)];
  });
}

function splitRows(csv: string, header: Header): string[][] {
  const below = csv.replace(new RegExp(`^(?:[^\\r\\n]*(?:${LINE_END.source}|$)){${header.row}}`), '');
  try {
    return parse(below, { ...LENIENT, delimiter: header.separator });
  } catch (cause) {
    const { records, index, code, message } = cause as CsvError & { records: number; index: number };
    const why = code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quotation mark is never closed' : message;
    const column = header.columns[index] ?? index + 1;
    throw new Error(`row ${header.row + records + 1}, column ${column}: ${why}`, { cause });
  }
}

function findHeader(lines: string[]): Header {
  const known = ({ columns }: Header): number => columns.filter(Boolean).length;
  const header = lines
    .flatMap((line, index) =>
      SEPARATORS.map((separator) => ({
        row: index + 1,
        separator,
        columns: splitOutsideQuotes(line, separator).map(columnNamed),
      })),
    )
    .reduce((best, candidate) => (known(candidate) > known(best) ? candidate : best));

  if (known(header) === 0) throw new Error(`there is no header row with the columns ${REQUIRED.join(', ')}`);
  const missing = REQUIRED.filter((column) => !header.columns.includes(column));
  if (missing.length > 0)
    throw new Error(`row ${header.row}: the header has no column ${missing.join(' or ')}`);
  const twice = header.columns.find((column, index) => column && header.columns.indexOf(column) < index);
  if (twice) throw new Error(`row ${header.row}: the header has the column ${twice} twice`);
  return header;
}

/** A line that is no CSV, such as a title with one quotation mark, has no cells. */
function splitOutsideQuotes(line: string, delimiter: string): string[] {
  const rows: string[][] = parse(line, { ...LENIENT, delimiter, skip_records_with_error: true });
  return rows[0] ?? [];
}

/** `Train Number`, `train_number` and `TRAINNUMBER` are all `trainNumber`. */
function columnNamed(cell: string): Column | undefined {
  const letters = cell.replace(/[^a-z\d]/gi, '').toLowerCase();
  return COLUMNS.find((column) => column.toLowerCase() === letters);
}

function readRow(
  cells: string[],
  row: number,
  { columns, separator }: Header,
  options: TimeOptions,
): Notification {
  if (cells.slice(columns.length).some((cell) => cell.trim() !== '')) {
    throw new Error(
      `row ${row} has ${cells.length} cells and the header ${columns.length}; put quotes around a value that holds ${JSON.stringify(separator)}`,
    );
  }

  const optional = <T = string>(column: Column, read?: (text: string) => T): T | undefined => {
    // A no-break space, as pasted from a web page, would make "IC 101" another train.
    const text = cells[columns.indexOf(column)]?.replace(/\s/g, ' ').trim();
    try {
      return text ? (read ? read(text) : (text as T)) : undefined;
    } catch (cause) {
      const value = JSON.stringify(excerpt(text));
      throw new Error(`row ${row}, column ${column}: ${value} ${(cause as Error).message}`, { cause });
    }
  };
  const required = <T = string>(column: Column, read?: (text: string) => T): T => {
    const value = optional(column, read);
    if (value === undefined) throw new Error(`row ${row}, column ${column}: a value is required`);
    return value;
  };
  const time = (text: string): string => readTime(text, options);

  return {
    row,
    operation: required('eventType', readOperation),
    movement: {
      trainNumber: required('trainNumber'),
      stationCode: required('stationCode'),
      stationName: optional('stationName'),
      scheduledTime: optional('scheduledTime', time),
      actualTime: required('actualTime', time),
      platform: optional('platform'),
      messageId: optional('messageId'),
    },
  };
}

function readOperation(eventType: string): Notification['operation'] {
  if (/^arrival$/i.test(eventType)) return 'NotifyArrival';
  if (/^departure$/i.test(eventType)) return 'NotifyDeparture';
  throw new Error('is neither ARRIVAL nor DEPARTURE');
}
