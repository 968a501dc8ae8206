// Compiles each form into a function that writes its JSON as bytes, several times faster than `JSON.stringify`.
import { isNullable } from '../layout/field';
import { describes, type Form, type Placed, type Values } from '../layout/form';
import { formsOfType } from '../layout/message-forms';
import type { AisMessage } from '../messages.generated';
import { compile } from './compile';
import { writeDecimal, writeJson, writeString, writeWhole } from './json-values';
import { TURN_DECIMALS } from './turn';

/** Writes fields, without the braces around them, and returns the position after the last. */
type Writer = (view: DataView, at: number, values: Values) => number;

/** Well above the longest message, an area notice with ten polygons. */
const MAX_MESSAGE_BYTES = 8192;

const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const NEWLINE = 0x0a;

const writersByType: (Writer | undefined)[] = Array.from({ length: 64 });

function writeMessage(view: DataView, at: number, message: AisMessage): number {
  const type = message.messageType;
  const write = (writersByType[type] ??= writerOf(formsOfType(type)));
  const end = write(view, at, message as unknown as Values);
  // Every field starts with a comma, so the brace replaces the first.
  view.setUint8(at, OPEN_BRACE);
  view.setUint8(end, CLOSE_BRACE);
  return end + 1;
}

const scratch = new DataView(new ArrayBuffer(MAX_MESSAGE_BYTES));
const scratchBytes = Buffer.from(scratch.buffer);

/** The JSON of a message that the decoder gave. */
export function messageJson(message: AisMessage): string {
  return scratchBytes.toString('utf8', 0, writeMessage(scratch, 0, message));
}

/** Writes decoded messages as JSON, one a line, in memory that it reuses. */
export class JsonLinesWriter {
  private view = new DataView(new ArrayBuffer(16 * MAX_MESSAGE_BYTES));

  /** The bytes are good until the next call. */
  write(messages: readonly AisMessage[]): Buffer {
    let at = 0;
    for (const message of messages) {
      if (at + MAX_MESSAGE_BYTES > this.view.byteLength) this.grow();
      at = writeMessage(this.view, at, message);
      this.view.setUint8(at++, NEWLINE);
    }
    return Buffer.from(this.view.buffer, 0, at);
  }

  private grow(): void {
    const larger = new Uint8Array(2 * this.view.byteLength);
    larger.set(new Uint8Array(this.view.buffer));
    this.view = new DataView(larger.buffer);
  }
}

function writerOf(forms: readonly Form[]): Writer {
  const writers = forms.map(compileForm);
  if (forms.length === 1) return writers[0];
  return (view, at, values) => writers[forms.findIndex((form) => describes(form, values))](view, at, values);
}

function compileForm(form: Form): Writer {
  const scope: Record<string, unknown> = { writeDecimal, writeJson, writeString, writeWhole };
  const body = form.fields.map((field) => {
    if (field.kind === 'application') scope.writeApplication = writerOf(field.forms);
    return `value = values.${field.name};\n${fieldSource(field)}`;
  });
  return compile(
    `write${form.name}`,
    'view, at, values',
    `let value;\n${body.join('\n')}\nreturn at;`,
    scope,
  );
}

function fieldSource(field: Placed): string {
  const key = `,"${field.name}":`;
  const constant = (value: unknown): string => `{ ${constantSource(key + JSON.stringify(value))} }`;
  const written = (call: string): string => `{ ${constantSource(key)} at = ${call}; }`;
  const orNull = (source: string): string => `if (value === null) ${constant(null)} else ${source}`;
  const nullable = (source: string): string => (isNullable(field) ? orNull(source) : source);
  const decimal = (decimals: number): string =>
    written(`writeDecimal(view, at, Math.round(value * ${10 ** decimals}) | 0, ${decimals})`);
  const whole = written('writeWhole(view, at, value)');
  const string = written('writeString(view, at, value)');
  const boolean = `if (value) ${constant(true)} else ${constant(false)}`;

  switch (field.kind) {
    case 'number':
      return nullable(field.decimals > 0 || field.signed || field.bias < 0 ? decimal(field.decimals) : whole);
    case 'turn':
      return orNull(decimal(TURN_DECIMALS));
    case 'dataBits':
      return whole;
    case 'flag':
      return nullable(boolean);
    case 'text':
    case 'data':
    case 'label':
      return nullable(string);
    case 'meaning':
      return `if (value !== undefined) ${string}`;
    case 'reception':
      return field.type === 'string | null' ? orNull(string) : `if (value !== undefined) { ${boolean} }`;
    case 'list':
      return written('writeJson(view, at, value)');
    case 'application':
      return orNull('at = writeApplication(view, at, values);');
  }
}

/** Writes ASCII text eight bytes at a time, each eight as the double that has those bytes. No such double is NaN. */
function constantSource(text: string): string {
  const bytes = Buffer.from(text.padEnd(8 * Math.ceil(text.length / 8)));
  const stores: string[] = [];
  for (let offset = 0; offset < bytes.length; offset += 8) {
    stores.push(`view.setFloat64(at + ${offset}, ${bytes.readDoubleLE(offset)}, true);`);
  }
  return `${stores.join(' ')} at += ${text.length};`;
}
