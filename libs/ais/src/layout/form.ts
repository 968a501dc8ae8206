import type { Field, Part } from './field';

/** A field at its place. A negative offset counts from the payload's end. */
export type Placed = Field & { offset: number };

/** One complete arrangement of bits. A message type has several where a flag or a part number changes it. */
export interface Form {
  /** The name of its TypeScript type. */
  name: string;
  title: string;
  fields: readonly Placed[];
  /** The fields whose values tell it from its siblings. */
  selectors: readonly Placed[];
  /** Its length without any part of variable length. */
  bits: number;
  /** A shorter payload lacks something that matters. */
  leastBits: number;
  /** How many bits follow the part of variable length. */
  trailingBits: number;
}

/** A form's values, seen without their type. */
export type Values = Readonly<Record<string, unknown>>;

export function form(name: string, title: string, parts: readonly Part[]): Form {
  const bits = parts.reduce((sum, part) => sum + part.bits, 0);
  const fields: Placed[] = [];
  let offset = 0;
  let leastBits = 0;
  let dataOffset = bits;
  for (const part of parts) {
    if (part.kind === 'data') dataOffset = offset;
    if (part.kind !== 'gap') {
      const trails = offset >= dataOffset && part.bits > 0;
      fields.push({ ...part, offset: trails ? offset - bits : offset });
      // A wrong fill count cuts into the last character, which is nearly always padding.
      const needed = part.kind === 'text' ? part.bits - 6 : part.bits;
      if (!part.optional) leastBits = Math.max(leastBits, offset + needed);
    }
    offset += part.bits;
  }
  const selectors = fields.filter((field) => field.only ?? field.between);
  return { name, title, fields, selectors, bits, leastBits, trailingBits: bits - dataOffset };
}

export function selects({ only, between }: Field, raw: number): boolean {
  return between ? raw >= between[0] && raw <= between[1] : only!.includes(raw);
}

/** Whether decoded values are of this form. A selector that they leave out counts as 0. */
export function describes(candidate: Form, values: Values): boolean {
  return candidate.selectors.every((field) =>
    field.kind === 'label'
      ? values[field.name] === field.label
      : selects(field, Number(values[field.name] ?? 0)),
  );
}
