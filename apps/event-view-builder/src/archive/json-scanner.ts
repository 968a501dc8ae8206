// An event's bytes are archived as they are, so all that is needed of it is one field, and proof that it is JSON.
// `JSON.parse` would spend a third of the builder's time on objects that nobody reads.
const [TAB, LINE_FEED, RETURN, SPACE, QUOTE, BACKSLASH, COMMA, COLON] = Buffer.from('\t\n\r "\\,:');
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = Buffer.from('{}[]');
const [MINUS, PLUS, POINT, ZERO, NINE, LOWER_E, UPPER_E] = Buffer.from('-+.09eE');
const LITERALS = ['true', 'false', 'null'].map((word) => Buffer.from(word));
const ESCAPE = /^\\(["\\/bfnrt]|u[\da-fA-F]{4})/;

/** Every step returns where it ended, or this. No byte lies there, so the next step fails too. */
const INVALID = 2 ** 30 - 1;

/** Checks JSON objects by RFC 8259, and finds the text at one path in them. */
export class JsonScanner {
  /** Of the last object. As in `JSON.parse`, the last of two equal keys counts. */
  text?: string;
  /** Whether the last object has a line break, which in valid JSON is only ever white space. */
  hasLineBreak = false;
  private readonly names: Buffer[];
  /** The closing byte of each container that is open. A list, since nesting can be deeper than the call stack. */
  private readonly closers: number[] = [];
  /** How many members of each open container on the path have begun. */
  private readonly counts: number[] = [];
  private hasEscape = false;

  constructor(private readonly path: string[]) {
    this.names = path.map((name) => Buffer.from(name));
  }

  /** Whether `bytes`, which are UTF-8, are one JSON object. */
  scan(bytes: Buffer): boolean {
    const { closers, counts, path } = this;
    this.text = undefined;
    this.hasLineBreak = false;
    let at = this.space(bytes, 0);
    if (bytes[at] !== OPEN_OBJECT) return false;
    // The value at `at` lies in `depth` containers, and the way to it shares `matched` steps with the path.
    for (let depth = 0, matched = 0; ;) {
      const first = bytes[at];
      let isOpened = false;
      if (first === QUOTE) {
        const end = this.string(bytes, at);
        if (matched === path.length && depth === matched && end !== INVALID)
          this.text = this.decode(bytes, at, end);
        at = end;
      } else if (first === OPEN_OBJECT || first === OPEN_ARRAY) {
        if (depth === matched) counts[depth] = 0;
        closers[depth++] = first === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY;
        at++;
        isOpened = true;
      } else at = first === MINUS || isDigit(first) ? number(bytes, at) : literal(bytes, at);

      for (at = this.space(bytes, at); bytes[at] === closers[depth - 1]; isOpened = false) {
        at = this.space(bytes, at + 1);
        if (--depth === 0) return at === bytes.length;
      }
      if (!isOpened) {
        if (bytes[at] !== COMMA) return false;
        at = this.space(bytes, at + 1);
      }

      // The next member of the innermost container.
      matched = Math.min(matched, depth - 1);
      let isStep = matched === depth - 1 && matched < path.length;
      if (closers[depth - 1] === CLOSE_ARRAY) isStep &&= path[matched] === String(counts[matched]++);
      else {
        const end = bytes[at] === QUOTE ? this.string(bytes, at) : INVALID;
        if (end === INVALID) return false;
        isStep &&= this.isName(bytes, at, end, matched);
        at = this.space(bytes, end);
        if (bytes[at] !== COLON) return false;
        at = this.space(bytes, at + 1);
      }
      if (isStep) [matched, this.text] = [depth, undefined];
    }
  }

  private space(bytes: Buffer, at: number): number {
    for (; at < bytes.length && bytes[at] <= SPACE; at++) {
      if (bytes[at] === LINE_FEED || bytes[at] === RETURN) this.hasLineBreak = true;
      else if (bytes[at] !== SPACE && bytes[at] !== TAB) break;
    }
    return at;
  }

  private string(bytes: Buffer, at: number): number {
    this.hasEscape = false;
    for (let byte; ; at++) {
      // Nearly all of the time goes here. Past the end there is no byte, which passes neither test.
      do byte = bytes[(at = (at + 1) | 0)];
      while (byte > QUOTE ? byte !== BACKSLASH : byte >= SPACE && byte !== QUOTE);
      if (byte === QUOTE) return at + 1;
      if (!ESCAPE.test(bytes.toString('latin1', at, at + '\\u0000'.length))) return INVALID;
      this.hasEscape = true;
    }
  }

  /** Of the string that was scanned last. */
  private decode(bytes: Buffer, start: number, end: number): string {
    return this.hasEscape
      ? (JSON.parse(bytes.toString('utf8', start, end)) as string)
      : bytes.toString('utf8', start + 1, end - 1);
  }

  private isName(bytes: Buffer, start: number, end: number, step: number): boolean {
    if (this.hasEscape) return this.decode(bytes, start, end) === this.path[step];
    return end - start - 2 === this.names[step].length && holds(bytes, start + 1, this.names[step]);
  }
}

function number(bytes: Buffer, at: number): number {
  if (bytes[at] === MINUS) at++;
  at = bytes[at] === ZERO ? at + 1 : digits(bytes, at);
  if (bytes[at] === POINT) at = digits(bytes, at + 1);
  if (bytes[at] !== LOWER_E && bytes[at] !== UPPER_E) return at;
  return digits(bytes, bytes[at + 1] === PLUS || bytes[at + 1] === MINUS ? at + 2 : at + 1);
}

function digits(bytes: Buffer, at: number): number {
  if (!isDigit(bytes[at])) return INVALID;
  while (isDigit(bytes[at])) at++;
  return at;
}

function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= NINE;
}

function literal(bytes: Buffer, at: number): number {
  for (const word of LITERALS) if (holds(bytes, at, word)) return at + word.length;
  return INVALID;
}

function holds(bytes: Buffer, at: number, word: Buffer): boolean {
  for (let index = 0; index < word.length; index++) if (bytes[at + index] !== word[index]) return false;
  return true;
}
