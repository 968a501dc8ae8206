// Writes a form's values as bits. They are a string of 0s and 1s here, since encoding need not be fast.
import { ALPHABET } from '../codec/sixbit';
import { NO_TURN, rawTurn } from '../codec/turn';
import { APPLICATION_ID_BITS } from '../layout/application';
import { APPLICATION_FORMS } from '../layout/applications';
import type { NumberField } from '../layout/field';
import { describes, type Form, type Placed, type Values } from '../layout/form';
import { MESSAGE_FORMS } from '../layout/message-forms';

export function encodePayload(message: Values): string {
  return encodeForm(MESSAGE_FORMS, withApplicationData(message));
}

/** A message that names an application but has no `data` gets it from the application's fields. */
function withApplicationData(message: Values): Values {
  if (!message.application || message.data !== undefined) return message;
  const bits = toWholeBytes(encodeForm(APPLICATION_FORMS, message));
  const data = bits.slice(APPLICATION_ID_BITS);
  return {
    dac: parseInt(bits.slice(0, 10), 2),
    fi: parseInt(bits.slice(10, APPLICATION_ID_BITS), 2),
    ...message,
    dataBits: data.length,
    data: data.replace(/.{4}/g, (nibble) => parseInt(nibble, 2).toString(16)),
  };
}

function encodeForm(forms: readonly Form[], values: Values): string {
  const form = forms.find((candidate) => describes(candidate, values));
  if (!form) throw new RangeError(`No AIS layout fits ${JSON.stringify(values)}`);

  let bits = '';
  let extension = '';
  for (const field of form.fields) {
    let own = fieldBits(field, values);
    if (own === '') continue;
    if (field.kind === 'text')
      [own, extension] = [own.slice(0, field.bits), extension + own.slice(field.bits)];
    const offset = field.offset < 0 ? Math.max(bits.length, form.bits + field.offset) : field.offset;
    bits = bits.slice(0, offset).padEnd(offset, '0') + own + bits.slice(offset + own.length);
  }
  bits = bits.padEnd(form.bits, '0');
  return extension === '' ? withoutAbsentTail(bits, form, values) : toWholeBytes(bits + extension);
}

/** Optional fields at the end that are null, and have no code for that, are not sent. */
function withoutAbsentTail(bits: string, form: Form, values: Values): string {
  const lastSent = form.fields.findLastIndex(
    (field) => !field.optional || values[field.name] !== null || (field.kind === 'number' && field.none),
  );
  const absent = form.fields.at(lastSent + 1);
  if (!absent) return bits;
  return bits.slice(0, Math.min(8 * Math.ceil(absent.offset / 8), absent.offset + absent.bits - 1));
}

function fieldBits(field: Placed, values: Values): string {
  const value = values[field.name];
  switch (field.kind) {
    case 'number':
      return binary(rawNumber(field, values), field.bits);
    case 'flag':
      return value ? '1' : '0';
    case 'turn':
      return binary(typeof value === 'number' ? rawTurn(value) : NO_TURN, field.bits);
    case 'meaning': {
      const raw = Object.entries(field.meanings).find(([, meaning]) => meaning === value)?.[0];
      return raw === undefined ? '' : binary(Number(raw), field.bits);
    }
    case 'label':
      return binary(field.only[0], field.bits);
    case 'text':
      return textBits(field.name, (value ?? '') as string, field.bits / 6 + field.extraCharacters).padEnd(
        field.bits,
        '0',
      );
    case 'data':
      return ((value ?? '') as string)
        .replace(/./g, (digit) => binary(parseInt(digit, 16), 4))
        .slice(0, values.dataBits as number | undefined);
    case 'list':
      return ((value ?? []) as Values[]).map((item) => encodeForm(field.forms, item)).join('');
    case 'reception':
    case 'dataBits':
    case 'application':
      return '';
  }
}

function rawNumber(field: NumberField, values: Values): number {
  const value = values[field.name];
  if (typeof value !== 'number') return field.none ?? 0;
  const step = field.exponent ? 10 ** Number(values[field.exponent] ?? 0) : 1;
  const raw = Math.round((value * field.per) / step) - field.bias;
  const [min, max] = field.valid ?? [0, 2 ** field.bits - 1];
  if (!(raw >= min && raw <= max)) throw new RangeError(`AIS cannot send ${value} as ${field.name}`);
  return raw;
}

function textBits(name: string, text: string, maxLength: number): string {
  const codes = [...text].map((character) => ALPHABET.indexOf(character));
  if (codes.length > maxLength || codes.some((code) => code < 1)) {
    throw new RangeError(`AIS cannot send "${text}" as ${name}`);
  }
  return codes.map((code) => binary(code, 6)).join('');
}

/** Two's complement, for negative numbers. */
function binary(raw: number, bits: number): string {
  return (raw & (2 ** bits - 1)).toString(2).padStart(bits, '0');
}

function toWholeBytes(bits: string): string {
  return bits.padEnd(8 * Math.ceil(bits.length / 8), '0');
}
