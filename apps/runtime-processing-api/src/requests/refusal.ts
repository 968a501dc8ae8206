/** A request that cannot be served, with the HTTP status that says why. Workers throw it: they know nothing of Nest. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly reason: string | string[],
    options?: ErrorOptions,
  ) {
    super([reason].flat().join('; '), options);
  }
}

/** For an error that says what exists. */
export function listed(names: readonly string[]): string {
  const shown = names.slice(0, 10).join(', ');
  return names.length > 10 ? `${shown} and more` : shown || 'none';
}
