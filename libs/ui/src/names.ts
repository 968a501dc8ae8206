/** "Driver 2" comes before "Driver 10". */
export const compareNames = new Intl.Collator('en', { numeric: true }).compare;

/** What a search compares, so that "muller" finds Müller, and "hh-ab123" the plate HH AB 123. */
export function searchable(text: string): string {
  return text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[\p{M}\s.-]/gu, '');
}
