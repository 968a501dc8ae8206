import { compareNames, searchable } from '@trimodal/ui';
import type { ComponentChildren } from 'preact';
import type { View } from '../view';

export interface Column<Row> {
  key: string;
  heading: string;
  /** What it sorts by, the most urgent first. Rows without a value come last either way. */
  value: (row: Row) => string | number | undefined;
  cell: (row: Row) => ComponentChildren;
  /** A phone has no room for it. */
  wideOnly?: boolean;
}

export interface Filter<Row> {
  label: string;
  test: (row: Row) => boolean;
}

/** A table of the fleet: its columns, and the ways to narrow it. */
export interface Listing<Row> {
  noun: string;
  /** In the order that settles ties. */
  rows: Row[];
  keyOf: (row: Row) => string;
  textOf: (row: Row) => (string | undefined)[];
  columns: Column<Row>[];
  filters: Map<string, Filter<Row>>;
}

export const DEFAULT_SORT = 'due';

/** The rows that the view's search and filter leave, in its order. */
export function shownRows<Row>(
  listing: Listing<Row>,
  { search = '', only = '', sort = DEFAULT_SORT }: View,
): Row[] {
  const words = search.split(/\s+/).map(searchable).filter(Boolean);
  const matches = (row: Row): boolean => {
    const text = listing
      .textOf(row)
      .map((field) => searchable(field ?? ''))
      .join(' ');
    return words.every((word) => text.includes(word));
  };
  const passes = listing.filters.get(only)?.test ?? (() => true);
  const kept = listing.rows.filter((row) => passes(row) && (words.length === 0 || matches(row)));

  const column = listing.columns.find(({ key }) => key === sort.replace('-', '')) ?? listing.columns[0];
  const direction = sort.startsWith('-') ? -1 : 1;
  return kept
    .map((row) => ({ row, value: column.value(row) }))
    .sort(({ value: a }, { value: b }) => {
      if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
      return direction * (typeof a === 'string' ? compareNames(a, b as string) : a - (b as number));
    })
    .map(({ row }) => row);
}
