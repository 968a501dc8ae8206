/** Three significant digits, as the docs give figures. */
export function figure(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: value < 10 ? 2 : 3 });
}

/** A table for the docs. The first `textColumns` are aligned left, and the figures right. */
export function printMarkdown(header: string[], rows: string[][], textColumns = 1): void {
  const widths = header.map((title, at) => Math.max(4, title.length, ...rows.map((row) => row[at].length)));
  const rule = widths.map((width, at) => (at < textColumns ? '-' : ':').padStart(width, '-'));
  const padded = (cell: string, at: number): string =>
    at < textColumns ? cell.padEnd(widths[at]) : cell.padStart(widths[at]);
  console.log(['', ...[header, rule, ...rows].map((row) => `| ${row.map(padded).join(' | ')} |`)].join('\n'));
}
