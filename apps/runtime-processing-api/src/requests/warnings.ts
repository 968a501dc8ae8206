const MAX_WARNINGS = 100;

/** Each warning once, and no more of them than anybody reads. */
export class Warnings {
  private readonly texts: Set<string>;

  constructor(first: readonly string[] = []) {
    this.texts = new Set(first);
  }

  readonly add = (text: string): void => {
    if (this.texts.has(text)) return;
    this.texts.add(
      this.texts.size < MAX_WARNINGS ? text : 'Further warnings about the sources are not listed',
    );
  };

  list(): string[] {
    return [...this.texts];
  }
}
