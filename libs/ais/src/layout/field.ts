// The vocabulary in which layouts are written. The reader, the JSON writer, the encoder, the types and the
// field reference each interpret it.
import type { Form } from './form';

export type Range = readonly [min: number, max: number];

interface Named {
  name: string;
  doc: string;
  bits: number;
  /** The payload may end before this field, which is then null. */
  optional?: boolean;
  /** The raw values that select this form among its siblings. */
  only?: readonly number[];
  /** The same, as a range. */
  between?: Range;
}

/** Its value is `(raw + bias) / per`, rounded to `decimals`. */
export interface NumberField extends Named {
  kind: 'number';
  signed?: boolean;
  /** Raw values outside this range are null. */
  valid?: Range;
  /** The raw value that the standard sends for "not available". */
  none?: number;
  bias: number;
  per: number;
  decimals: number;
  /** An earlier field that holds a power of ten to multiply by. */
  exponent?: string;
  /** Null when a run of bits around the field, which starts `back` bits before it, is all zero. */
  unlessBlank?: { back: number; bits: number };
}

export interface TextField extends Named {
  kind: 'text';
  /** Further characters, which follow the form's last field. */
  extraCharacters: number;
}

export type Field =
  | NumberField
  | TextField
  | (Named & { kind: 'flag' })
  | (Named & { kind: 'turn' })
  /** Names some raw values, and is absent for the others. */
  | (Named & { kind: 'meaning'; meanings: Readonly<Record<number, string>> })
  /** A constant that names the form. */
  | (Named & { kind: 'label'; label: string; only: readonly number[] })
  /** Comes from the line, not from the payload. */
  | (Named & { kind: 'reception'; type: 'string | null' | 'boolean' | 'true | undefined' })
  /** The rest of the payload: its length, its bits, what an application makes of it, or items of one size. */
  | (Named & { kind: 'dataBits' })
  | (Named & { kind: 'data' })
  | (Named & { kind: 'application' })
  | (Named & { kind: 'list'; forms: readonly Form[] });

/** Moves on without reading. */
export interface Gap {
  kind: 'gap';
  bits: number;
}

export type Part = Field | Gap;

type NumberOptions = Partial<Omit<NumberField, 'kind' | 'name' | 'doc' | 'bits'>>;

export function number(name: string, bits: number, doc: string, options: NumberOptions = {}): NumberField {
  const { per = 1, bias = 0, decimals = Math.ceil(Math.log10(per)) } = options;
  return { kind: 'number', name, bits, doc, ...options, per, bias, decimals };
}

/** A number from 0 to `max`. Anything above is null, and `none` is all ones unless it is given. */
export function upTo(
  name: string,
  bits: number,
  max: number,
  doc: string,
  options: NumberOptions = {},
): NumberField {
  return number(name, bits, doc, { valid: [0, max], none: 2 ** bits - 1, ...options });
}

/** A number for which 0 means "not available". */
export function nonZero(name: string, bits: number, doc: string, options: NumberOptions = {}): NumberField {
  return number(name, bits, doc, { valid: [1, 2 ** bits - 1], none: 0, ...options });
}

export function flag(name: string, doc: string, only?: boolean): Field {
  return { kind: 'flag', name, bits: 1, doc, only: only === undefined ? undefined : [Number(only)] };
}

export function text(name: string, characters: number, doc: string, extraCharacters = 0): Field {
  return { kind: 'text', name, bits: 6 * characters, doc, extraCharacters };
}

export function label(name: string, value: string, bits: number, only: number[], doc: string): Field {
  return { kind: 'label', name, label: value, bits, only, doc };
}

export function spare(bits: number): Gap {
  return { kind: 'gap', bits };
}

/** Steps back, so that the next field gives a second reading of the same bits. */
export function reread(bits: number): Gap {
  return { kind: 'gap', bits: -bits };
}

export function optional(...parts: Part[]): Part[] {
  return parts.map((part) => ({ ...part, optional: true }));
}

export function isNullable(field: Field): boolean {
  if (field.optional || field.kind === 'text' || field.kind === 'turn') return true;
  return field.kind === 'number' && (field.valid !== undefined || field.unlessBlank !== undefined);
}
