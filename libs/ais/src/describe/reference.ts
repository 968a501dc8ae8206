// Writes docs/ais-fields.md from the layouts.
import { APPLICATION_FORMS } from '../layout/applications';
import { SUB_AREA_FORMS } from '../layout/area-notice';
import type { Field } from '../layout/field';
import type { Form } from '../layout/form';
import { MESSAGE_FORMS, typesOf } from '../layout/message-forms';
import { HEADER_FIELDS, ownFields, typeOf } from './types';

function table(fields: readonly Field[]): string {
  const rows = fields.map((field) => {
    const type = typeOf(field).replace('undefined', 'absent').replaceAll(' | ', ', ').replaceAll("'", '"');
    return `| \`${field.name}\` | ${type} | ${field.doc} |`;
  });
  return ['| Field | Values | Meaning |', '| --- | --- | --- |', ...rows].join('\n');
}

function messageSection(form: Form): string {
  const types = typesOf(form);
  const listed = types.length > 3 ? `${types[0]} to ${types.at(-1)}` : types.join(', ');
  return `### ${listed}: ${form.title}\n\n${table(ownFields(form).slice(1))}`;
}

function section(form: Form): string {
  return `### ${form.title}\n\n${table(form.fields)}`;
}

export function describeFields(): string {
  const blocks = [
    '<!-- Generated from libs/ais/src/layout by `npm run generate`. Do not edit. -->',
    '# AIS fields',
    'Every field of every decoded message. [AIS decoding](ais-decoding.md) explains the conventions.',
    '## Every message',
    table([{ ...MESSAGE_FORMS[0].fields[0], only: undefined } as Field, ...HEADER_FIELDS]),
    '## By message type',
    ...MESSAGE_FORMS.map(messageSection),
    '## Applications',
    'These fields stand beside `dac`, `fi` and `data` in the binary message that carries them.',
    ...APPLICATION_FORMS.map(section),
    '## Sub-areas of an area notice',
    ...SUB_AREA_FORMS.map(section),
  ];
  return `${blocks.join('\n\n')}\n`;
}
