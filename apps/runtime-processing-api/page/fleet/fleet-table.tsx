import { formatCount, plural } from '@trimodal/ui';
import { goTo, linkTo } from '@trimodal/ui/page';
import type { ComponentChildren, VNode } from 'preact';
import { flushSync, memo } from 'preact/compat';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { View } from '../view';
import { type Column, DEFAULT_SORT, type Listing } from './listing';

/** Rows are added as the user nears the end, so a sort or a key press never lays out a thousand. */
const ROWS_AT_A_TIME = 60;

interface Props<Row> {
  view: View;
  listing: Listing<Row>;
  rows: Row[];
  /** Buttons that act on the rows. */
  children: ComponentChildren;
}

export function FleetTable<Row>({ view, listing, rows, children }: Props<Row>): VNode {
  const { noun, columns, filters } = listing;
  const order = linkTo(view);
  const [grown, grow] = useState({ order, count: ROWS_AT_A_TIME });
  const count = grown.order === order ? grown.count : ROWS_AT_A_TIME;
  useEffect(() => {
    const showAll = (): void => flushSync(() => grow({ order, count: Infinity }));
    addEventListener('beforeprint', showAll);
    return () => removeEventListener('beforeprint', showAll);
  }, [order]);
  return (
    <>
      <div class="row spread no-print">
        <div class="row table-filters">
          <Search view={view} label={`Search ${noun}s`} />
          <select
            aria-label="Show"
            value={filters.has(view.only ?? '') ? view.only : ''}
            onChange={(event) => goTo({ ...view, only: event.currentTarget.value })}
          >
            <option value="">All</option>
            {[...filters].map(([key, { label }]) => (
              <option key={key} value={key}>
                {label}
              </option>
            ))}
          </select>
          <span class="muted" role="status">
            {rows.length < listing.rows.length && `${formatCount(rows.length)} of `}
            {plural(listing.rows.length, noun)}
          </span>
        </div>
        <div class="row">{children}</div>
      </div>
      <div class="scroll">
        <table class={`fleet-table ${noun}s`}>
          <thead>
            <tr>
              {columns.map((column) => (
                <Heading key={column.key} view={view} column={column} />
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, count).map((row) => (
              <KeptRow key={listing.keyOf(row)} row={row} columns={columns} />
            ))}
          </tbody>
        </table>
      </div>
      {rows.length === 0 && <p class="muted no-rows">No {noun} matches.</p>}
      {rows.length > count && (
        <More key={count} onReached={() => grow({ order, count: count + ROWS_AT_A_TIME })} />
      )}
    </>
  );
}

function TableRow<Row>({ row, columns }: { row: Row; columns: Column<Row>[] }): VNode {
  return (
    <tr>
      <th scope="row">{columns[0].cell(row)}</th>
      {columns.slice(1).map(({ key, cell, wideOnly }) => (
        <td key={key} class={wideOnly ? 'wide-only' : undefined}>
          {cell(row)}
        </td>
      ))}
    </tr>
  );
}

/** Adding rows does not render again those above. */
const KeptRow = memo<typeof TableRow>(TableRow);

function Heading<Row>({ view, column }: { view: View; column: Column<Row> }): VNode {
  const { key, heading, wideOnly } = column;
  const { sort = DEFAULT_SORT } = view;
  const direction = sort === key ? 'ascending' : sort === `-${key}` ? 'descending' : undefined;
  return (
    <th class={`by-${key} ${wideOnly ? 'wide-only' : ''}`} aria-sort={direction}>
      <a href={linkTo({ ...view, sort: sort === key ? `-${key}` : key })}>{heading}</a>
    </th>
  );
}

function Search({ view, label }: { view: View; label: string }): VNode {
  const input = useRef<HTMLInputElement>(null);
  // The address trails the keys by a moment, and must not undo the latest.
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = view.search ?? '';
  }, [view.search]);
  return (
    <input
      ref={input}
      type="search"
      placeholder={label}
      aria-label={label}
      onInput={(event) => location.replace(linkTo({ ...view, search: event.currentTarget.value }))}
    />
  );
}

function More({ onReached }: { onReached: () => void }): VNode {
  const end = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && onReached(),
      {
        rootMargin: '800px',
      },
    );
    observer.observe(end.current!);
    return () => observer.disconnect();
  }, [onReached]);
  return (
    <p ref={end} class="muted no-rows">
      More follow…
    </p>
  );
}
