// Writes `messages.generated.ts` from the layouts. Plain interfaces read well in an editor, and JSON Schemas derive from them.
import { APPLICATION_FORMS } from '../layout/applications';
import { SUB_AREA_FORMS } from '../layout/area-notice';
import { header } from '../layout/common';
import { type Field, isNullable } from '../layout/field';
import type { Form } from '../layout/form';
import { MESSAGE_FORMS } from '../layout/message-forms';

export const HEADER_FIELDS = header();

export function ownFields(form: Form): Field[] {
  return form.fields.filter((field) => !HEADER_FIELDS.some(({ name }) => name === field.name));
}

function baseType(field: Field): string {
  switch (field.kind) {
    case 'number':
      return field.only?.join(' | ') ?? 'number';
    case 'turn':
    case 'dataBits':
      return 'number';
    case 'flag':
      return field.only ? String(field.only[0] === 1) : 'boolean';
    case 'text':
    case 'data':
      return 'string';
    case 'meaning':
      return [...Object.values(field.meanings).map((meaning) => `'${meaning}'`), 'undefined'].join(' | ');
    case 'label':
      return `'${field.label}'`;
    case 'reception':
      return field.type;
    case 'list':
      return 'SubArea[]';
    case 'application':
      return 'string | null';
  }
}

export function typeOf(field: Field): string {
  return isNullable(field) ? `${baseType(field)} | null` : baseType(field);
}

function members(fields: readonly Field[]): string {
  const lines = fields.map((field) => {
    const [type, mayBeAbsent] = typeOf(field).split(/( \| undefined)$/);
    return `  /** ${field.doc} */\n  ${field.name}${mayBeAbsent ? '?' : ''}: ${type};\n`;
  });
  return `{\n${lines.join('')}}`;
}

function declaration(form: Form): string {
  const isMessage = MESSAGE_FORMS.includes(form);
  const fields = ownFields(form).filter(({ kind }) => kind !== 'application');
  const code = form.fields.some(({ kind }) => kind === 'application')
    ? `export type ${form.name} = MessageHeader & Application & ${members(fields)};`
    : `export interface ${form.name} ${isMessage ? 'extends MessageHeader ' : ''}${members(fields)}`;
  return `/** ${form.title}. */\n${code}`;
}

function union(name: string, doc: string, names: string[]): string {
  return `/** ${doc} */\nexport type ${name} =\n${names.map((member) => `  | ${member}`).join('\n')};`;
}

export function describeTypes(): string {
  const names = (forms: readonly Form[]): string[] => forms.map(({ name }) => name);
  const blocks = [
    '// Generated from ./layout by `npm run generate`. Do not edit.',
    union('AisMessage', 'A decoded AIS message. Null stands for "not available".', names(MESSAGE_FORMS)),
    union('Application', 'What the data of a binary message says.', [
      'UnknownApplication',
      ...names(APPLICATION_FORMS),
    ]),
    union('SubArea', 'A part of an area notice.', names(SUB_AREA_FORMS)),
    `/** What every message has. */\nexport interface MessageHeader ${members(HEADER_FIELDS)}`,
    '/** Data that was not decoded. */\nexport interface UnknownApplication {\n  application: null;\n}',
    ...[...MESSAGE_FORMS, ...APPLICATION_FORMS, ...SUB_AREA_FORMS].map(declaration),
  ];
  return `${blocks.join('\n\n')}\n`;
}
