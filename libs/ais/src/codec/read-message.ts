// Compiles each form into a function from a payload to one object literal.
import { APPLICATION_ID_BITS } from '../layout/application';
import type { NumberField } from '../layout/field';
import { type Form, type Placed, selects } from '../layout/form';
import { formsOfType } from '../layout/message-forms';
import type { AisMessage, MessageHeader } from '../messages.generated';
import { compile } from './compile';
import { readBits, readHex, readText, slice, UNARMOURED } from './sixbit';
import { rateOfTurn } from './turn';

/** What the line adds to the payload. */
export type Reception = Omit<MessageHeader, 'repeatIndicator' | 'mmsi'>;

export type PayloadFault = 'bad-payload' | 'too-short' | 'undefined-message';

type FormReader = (payload: Uint8Array, length: number, reception?: Reception) => object;
type Reader = (payload: Uint8Array, length: number, reception?: Reception) => object | PayloadFault;

/** The longest message fills five slots. Whatever follows is surplus. */
const MAX_BITS = 1064;
const HEADER_BITS = 38;

/** Senders round application data up to bytes. Data much longer is something else under the same DAC and FI. */
const APPLICATION_SLACK_BITS = 16;

const readersByType: (Reader | undefined)[] = Array.from({ length: 64 });

/** Shared by all messages, so no reader may use bits beyond the length that it is given. */
const scratch = new Uint8Array(Math.ceil(MAX_BITS / 6));

/** Reads the payload whose characters lie between two positions. */
export function readMessage(
  bytes: Uint8Array,
  from: number,
  to: number,
  fillBits: number,
  reception: Reception,
): AisMessage | PayloadFault {
  const count = Math.min(to - from, scratch.length);
  for (let index = 0; index < count; index++) {
    const sixBits = UNARMOURED[bytes[from + index]];
    if (sixBits < 0) return 'bad-payload';
    scratch[index] = sixBits;
  }
  const length = Math.min(6 * (to - from) - fillBits, MAX_BITS);
  if (length < HEADER_BITS) return 'too-short';
  const read = (readersByType[scratch[0]] ??= readerOf(formsOfType(scratch[0])));
  return read(scratch, length, reception) as AisMessage | PayloadFault;
}

function readerOf(forms: readonly Form[]): Reader {
  const readers = forms.map(compileForm);
  return (payload, length, reception) => {
    for (let index = 0; index < forms.length; index++) {
      if (!isSelected(forms[index], payload, length)) continue;
      return length < forms[index].leastBits ? 'too-short' : readers[index](payload, length, reception);
    }
    return 'undefined-message';
  };
}

/** A payload that ends before a selector selects the form, and is then too short for it. */
function isSelected(form: Form, payload: Uint8Array, length: number): boolean {
  for (const field of form.selectors) {
    const { offset, bits } = field;
    if (offset + bits <= length && !selects(field, readBits(payload, offset, bits))) return false;
  }
  return true;
}

function applicationReader(
  forms: readonly Form[],
): (payload: Uint8Array, from: number, to: number) => object | null {
  const read = readerOf(forms);
  return (payload, from, to) => {
    const id = readBits(payload, from, APPLICATION_ID_BITS);
    const form = forms.find(({ selectors }) => selects(selectors[0], id));
    if (!form || to - from < form.leastBits) return null;
    const isOpenEnded = form.fields.at(-1)?.kind === 'list';
    if (!isOpenEnded && to - from > form.bits + APPLICATION_SLACK_BITS) return null;
    return read(slice(payload, from, to), to - from) as object;
  };
}

function listReader(forms: readonly Form[]): (payload: Uint8Array, from: number, to: number) => unknown[] {
  const read = readerOf(forms);
  const { bits } = forms[0];
  return (payload, from, to) =>
    Array.from({ length: Math.floor((to - from) / bits) }, (_, index) =>
      read(slice(payload, from + index * bits, from + (index + 1) * bits), bits),
    );
}

function compileForm(form: Form): FormReader {
  const scope: Record<string, unknown> = { readBits, readHex, readText, rateOfTurn };
  const body = ['let raw;'];
  let result = `{ ${form.fields.map(({ name }) => `${name}: $${name}`).join(', ')} }`;
  for (const field of form.fields) {
    if (field.kind === 'list') scope.readList = listReader(field.forms);
    if (field.kind === 'application') {
      scope.readApplication = applicationReader(field.forms);
      const from = field.offset - APPLICATION_ID_BITS;
      result = `Object.assign(${result}, readApplication(payload, ${from}, length - ${form.trailingBits}))`;
    }
    const missing = field.optional ? `length < ${field.offset + field.bits} ? null : ` : '';
    body.push(`const $${field.name} = ${missing}(${valueSource(field, form)});`);
  }
  body.push(`return ${result};`);
  return compile(`read${form.name}`, 'payload, length, reception', body.join('\n'), scope);
}

function valueSource(field: Placed, form: Form): string {
  const { offset, bits } = field;
  const dataEnd = `length - ${form.trailingBits}`;
  switch (field.kind) {
    case 'number':
      return numberSource(field);
    case 'flag':
      return `${bitsSource(offset, bits)} === 1`;
    case 'turn':
      return `rateOfTurn(${bitsSource(offset, bits, true)})`;
    case 'meaning': {
      const cases = Object.entries(field.meanings).map(
        ([raw, meaning]) => `raw === ${raw} ? '${meaning}' : `,
      );
      return `raw = ${bitsSource(offset, bits)}, ${cases.join('')}undefined`;
    }
    case 'text': {
      const span = (from: number, size: number): string => `${from}, Math.min(length, ${from + size})`;
      return `readText(payload, ${span(offset, bits)}, ${span(form.bits, 6 * field.extraCharacters)})`;
    }
    case 'label':
      return `'${field.label}'`;
    case 'reception':
      return `reception.${field.name}`;
    case 'dataBits':
      return `${dataEnd} - ${offset}`;
    case 'data':
      return `readHex(payload, ${offset}, ${dataEnd})`;
    case 'list':
      return `readList(payload, ${offset}, ${dataEnd})`;
    case 'application':
      return 'null';
  }
}

function numberSource(field: NumberField & Placed): string {
  const { offset, bits, bias, per, decimals, valid, exponent, unlessBlank } = field;
  let value = bias === 0 ? 'raw' : `(raw + ${bias})`;
  // Dividing a whole number by a power of ten gives the double that prints as that decimal.
  if (per !== 1) value = `Math.round(${value} * ${10 ** decimals / per}) / ${10 ** decimals}`;
  if (exponent) value = `${value} * 10 ** $${exponent}`;
  if (valid) value = `raw < ${valid[0]} || raw > ${valid[1]} ? null : ${value}`;
  if (unlessBlank)
    value = `${bitsSource(offset - unlessBlank.back, unlessBlank.bits)} === 0 ? null : ${value}`;
  return `raw = ${bitsSource(offset, bits, field.signed)}, ${value}`;
}

/** `readBits`, unrolled for an offset that is known. */
function bitsSource(offset: number, bits: number, signed = false): string {
  if (offset < 0) return `readBits(payload, length - ${-offset}, ${bits})`;
  const end = offset + bits;
  const terms: string[] = [];
  for (let index = Math.floor(offset / 6); index * 6 < end; index++) {
    const shift = end - (index + 1) * 6;
    terms.push(`payload[${index}] ${shift >= 0 ? '<<' : '>>'} ${Math.abs(shift)}`);
  }
  return `((${terms.join(' | ')}) << ${32 - bits} ${signed ? '>>' : '>>>'} ${32 - bits})`;
}
