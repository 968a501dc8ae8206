// A layout is written once, as fields, and serves both the decoder and the encoder.

/** Of a card or a vehicle unit. The names sort in order of age. */
export type Generation = 'gen1' | 'gen2v1' | 'gen2v2';

export interface Cursor {
  bytes: Buffer;
  at: number;
  generation: Generation;
}

/** Reading and writing move the cursor on. The caller makes sure that `size` bytes are there. */
export interface Field<T> {
  size(generation: Generation): number;
  read(cursor: Cursor): T;
  write(cursor: Cursor, value: T): void;
}

export type ValueOf<F> = F extends Field<infer T> ? T : never;

type KeysOfOptional<F> = { [K in keyof F]: undefined extends ValueOf<F[K]> ? K : never }[keyof F];
type RecordOf<F> = { [K in Exclude<keyof F, KeysOfOptional<F>>]: ValueOf<F[K]> } & {
  [K in KeysOfOptional<F>]?: ValueOf<F[K]>;
};

export function fixed<T>(
  size: number,
  read: (bytes: Buffer, at: number) => T,
  write: (bytes: Buffer, at: number, value: T) => void,
): Field<T> {
  return {
    size: () => size,
    read(cursor) {
      cursor.at += size;
      return read(cursor.bytes, cursor.at - size);
    },
    write(cursor, value) {
      write(cursor.bytes, cursor.at, value);
      cursor.at += size;
    },
  };
}

/** A field whose stored value stands for another. */
export function mapped<Stored, T>(
  field: Field<Stored>,
  decode: (stored: Stored) => T,
  encode: (value: T) => Stored,
): Field<T> {
  return {
    size: (generation) => field.size(generation),
    read: (cursor) => decode(field.read(cursor)),
    write: (cursor, value) => field.write(cursor, encode(value)),
  };
}

/** Named fields, one after the other. */
export function record<F extends Record<string, Field<unknown>>>(fields: F): Field<RecordOf<F>> {
  const members = Object.entries(fields).map(([name, field]) => ({ name, field }));
  return {
    size: (generation) => members.reduce((sum, { field }) => sum + field.size(generation), 0),
    read(cursor) {
      const values: Record<string, unknown> = {};
      for (const { name, field } of members) {
        const value = field.read(cursor);
        if (value !== undefined) values[name] = value;
      }
      return values as RecordOf<F>;
    },
    write(cursor, values) {
      for (const { name, field } of members) field.write(cursor, (values as Record<string, unknown>)[name]);
    },
  };
}

/** A field that a later generation added. Where no value is given, its bytes stay zero. */
export function since<T>(first: Generation, field: Field<T>): Field<T | undefined> {
  return {
    size: (generation) => (generation >= first ? field.size(generation) : 0),
    read: (cursor) => (cursor.generation >= first ? field.read(cursor) : undefined),
    write(cursor, value) {
      if (value !== undefined && cursor.generation >= first) field.write(cursor, value);
      else cursor.at += this.size(cursor.generation);
    },
  };
}

/** A field that the second generation changed. */
export function changedInGen2<T>(gen1: Field<T>, gen2: Field<T>): Field<T> {
  const of = (generation: Generation): Field<T> => (generation === 'gen1' ? gen1 : gen2);
  return {
    size: (generation) => of(generation).size(generation),
    read: (cursor) => of(cursor.generation).read(cursor),
    write: (cursor, value) => of(cursor.generation).write(cursor, value),
  };
}

/** The whole records in `bytes`. Each takes `stride` bytes, of which a maker may have added the last few. */
export function readAll<T>(
  field: Field<T>,
  bytes: Buffer,
  generation: Generation,
  stride = field.size(generation),
): T[] {
  const cursor = { bytes, at: 0, generation };
  const values: T[] = [];
  for (let at = 0; at + stride <= bytes.length; at += stride) {
    cursor.at = at;
    values.push(field.read(cursor));
  }
  return values;
}

export function writeAll<T>(field: Field<T>, values: readonly T[], generation: Generation): Buffer {
  const cursor = { bytes: Buffer.alloc(field.size(generation) * values.length), at: 0, generation };
  for (const value of values) field.write(cursor, value);
  return cursor.bytes;
}
