// The source of a function that writes a form's fields, each with a comma before it, with the tools of `JsonBytes`.
import type { NumberField } from '../layout/field';
import type { Form, Placed } from '../layout/form';
import { applicationSource, nullSource, presentSource, spellSource, unitsSource } from './compile';
import { TURN_DECIMALS } from './turn';

export function jsonSource(form: Form): string {
  return `${form.fields.map((field) => fieldSource(field, form)).join('\n')}\nreturn at;`;
}

function fieldSource(field: Placed, form: Form): string {
  const key = `,"${field.name}":`;
  const constant = (value: unknown): string => `{ ${textSource(key + JSON.stringify(value))} }`;
  const written = (call: string): string => `{ ${textSource(key)} at = ${call} | 0; }`;
  const value = `(value = ${presentSource(field, form)})`;
  const orNull = (call: string): string => `if (${value} === null) ${constant(null)} else ${written(call)}`;
  const boolean = `if (${value}) ${constant(true)} else ${constant(false)}`;

  function present(): string {
    switch (field.kind) {
      case 'number':
        return written(numberCall(field, form));
      case 'turn':
        return orNull(`decimal(at, Math.round(value * ${10 ** TURN_DECIMALS}) | 0, ${10 ** TURN_DECIMALS})`);
      case 'dataBits':
        return written(`small(at, ${value})`);
      case 'flag':
        return boolean;
      case 'text':
        return `if ((value = ${spellSource(field, form)}) === 0) ${constant(null)} else ${written('ascii(at, payload.scratch, value)')}`;
      case 'data':
        return orNull('string(at, value)');
      case 'label':
        return constant(field.label);
      case 'meaning':
        return `if (${value} !== undefined) ${written('string(at, value)')}`;
      case 'reception':
        if (field.type === 'true | undefined') return `if (${value}) ${constant(true)}`;
        return field.type === 'boolean' ? boolean : orNull('string(at, value)');
      case 'list':
        return written(`any(at, ${value})`);
      case 'application':
        return `if ((value = writeApplication(${applicationSource(field, form)}, at)) > at) at = value; else ${constant(null)}`;
    }
  }

  const isNull = nullSource(field);
  return isNull ? `if (${isNull}) ${constant(null)} else ${present()}` : present();
}

function numberCall(field: NumberField & Placed, form: Form): string {
  const units = unitsSource(field, form);
  if (field.decimals > 0 || field.signed || field.bias < 0)
    return `decimal(at, ${units}, ${10 ** field.decimals})`;
  return `${field.bits <= 12 && !field.exponent ? 'small' : 'whole'}(at, ${units})`;
}

/** Writes ASCII text eight bytes at a time, each eight as the double that has those bytes. No such double is NaN. */
function textSource(text: string): string {
  const bytes = Buffer.from(text.padEnd(8 * Math.ceil(text.length / 8)));
  const stores: string[] = [];
  for (let offset = 0; offset < bytes.length; offset += 8) {
    const position = offset === 0 ? 'at' : `(at + ${offset}) | 0`;
    stores.push(`view.setFloat64(${position}, ${bytes.readDoubleLE(offset)}, true);`);
  }
  return `${stores.join(' ')} at = (at + ${text.length}) | 0;`;
}
