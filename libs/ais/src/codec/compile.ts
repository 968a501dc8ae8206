// Layouts become straight-line code, in which every offset is a constant. These are the pieces that the reader and
// the JSON writer share. The source text comes from the layouts alone, never from input.
import { APPLICATION_ID_BITS } from '../layout/application';
import type { NumberField } from '../layout/field';
import type { Form, Placed } from '../layout/form';

/** Gives each form's function of `(payload, reception, at)`, compiled on first use with `scope` in reach. */
export function compiler<T>(verb: string, scope: object, bodyOf: (form: Form) => string): (form: Form) => T {
  const compiled = new Map<Form, T>();
  const compile = (form: Form): T => {
    const source = `'use strict';
      return function ${verb}${form.name}(payload, reception, at) {
        const { windows, length } = payload;
        let raw, value;
        ${bodyOf(form)}
      };`;
    // eslint-disable-next-line @typescript-eslint/no-implied-eval
    const link = new Function('form', ...Object.keys(scope), source) as (...values: unknown[]) => T;
    const result = link(form, ...(Object.values(scope) as unknown[]));
    compiled.set(form, result);
    return result;
  };
  return (form) => compiled.get(form) ?? compile(form);
}

/** An expression for a field's value. */
export function valueSource(field: Placed, form: Form): string {
  const isNull = nullSource(field);
  return isNull ? `(${isNull} ? null : ${presentSource(field, form)})` : `(${presentSource(field, form)})`;
}

/** A test for a field that is cut off, or a number that is not available. Undefined if it is never either. */
export function nullSource(field: Placed): string | undefined {
  const tests = field.optional ? [`length < ${field.offset + field.bits}`] : [];
  if (field.kind === 'number') {
    const { offset, bits, signed, valid, unlessBlank } = field;
    if (unlessBlank) tests.push(`${bitsSource(offset - unlessBlank.back, unlessBlank.bits)} === 0`);
    if (valid) tests.push(`(raw = ${bitsSource(offset, bits, signed)}) < ${valid[0]} || raw > ${valid[1]}`);
  }
  return tests.join(' || ') || undefined;
}

/** A number times 10^`decimals`, which is whole. It follows `nullSource`, whose `raw` it uses. */
export function unitsSource(field: NumberField & Placed, form: Form): string {
  const { offset, bits, signed, bias, per, decimals, valid } = field;
  const exponent = form.fields.find(({ name }) => name === field.exponent);
  const factor = 10 ** decimals / per;
  let units = valid ? 'raw' : bitsSource(offset, bits, signed);
  if (bias !== 0) units = `(${units} + ${bias})`;
  if (factor !== 1) units = `(Math.floor(${units} * ${factor} + 0.5) | 0)`;
  return exponent ? `${units} * 10 ** ${bitsSource(exponent.offset, exponent.bits)}` : units;
}

/** The value of a field that has passed `nullSource`. */
export function presentSource(field: Placed, form: Form): string {
  const { offset, bits } = field;
  const dataEnd = `length - ${form.trailingBits}`;
  switch (field.kind) {
    case 'number':
      // Dividing a whole number by a power of ten gives the double that prints as that decimal.
      return unitsSource(field, form) + (field.decimals > 0 ? ` / ${10 ** field.decimals}` : '');
    case 'flag':
      return `${bitsSource(offset, bits)} === 1`;
    case 'turn':
      return `rateOfTurn(${bitsSource(offset, bits, true)})`;
    case 'meaning': {
      const cases = Object.entries(field.meanings).map(
        ([raw, meaning]) => `raw === ${raw} ? '${meaning}' : `,
      );
      return `(raw = ${bitsSource(offset, bits)}, ${cases.join('')}undefined)`;
    }
    case 'text':
      return `payload.text(${spellSource(field, form)})`;
    case 'label':
      return `'${field.label}'`;
    case 'reception':
      return `reception.${field.name}`;
    case 'dataBits':
      return `${dataEnd} - ${offset}`;
    case 'data':
      return `payload.hex(${offset}, ${dataEnd})`;
    case 'list':
      return `readList(form.fields[${form.fields.indexOf(field)}].forms, payload, ${offset})`;
    case 'application':
      return 'null';
  }
}

/** Spells a text into `payload.scratch`, and gives its length. */
export function spellSource(
  { offset, bits, extraCharacters }: Placed & { kind: 'text' },
  form: Form,
): string {
  const span = (from: number, size: number): string => `${from}, Math.min(length, ${from + size})`;
  return `payload.spell(${span(offset, bits)}, ${span(form.bits, 6 * extraCharacters)})`;
}

/** The part of the payload that an application field reads, from its DAC on. */
export function applicationSource({ offset }: Placed, form: Form): string {
  return `payload.part(${offset - APPLICATION_ID_BITS}, length - ${form.trailingBits})`;
}

/** `Payload.unsigned`, worked out for an offset that is known. */
function bitsSource(offset: number, bits: number, signed = false): string {
  if (offset < 0) return `payload.unsigned(length - ${-offset}, ${bits})`;
  const last = Math.ceil((offset + bits) / 6);
  const unused = 6 * last - offset - bits;
  const upToEnd =
    bits + unused <= 32
      ? `windows[${last}] >> ${unused}`
      : `windows[${last - 1}] << ${6 - unused} | (windows[${last}] & 63) >> ${unused}`;
  return signed ? `((${upToEnd}) << ${32 - bits} >> ${32 - bits})` : `((${upToEnd}) & ${2 ** bits - 1})`;
}
