/** `rows` holds one more than `limit` if there is a next page. */
export function pageOf<Row>(
  rows: Row[],
  limit: number,
  cursorOf: (last: Row) => string,
): { items: Row[]; next?: string } {
  return { items: rows.slice(0, limit), next: rows.length > limit ? cursorOf(rows[limit - 1]) : undefined };
}
