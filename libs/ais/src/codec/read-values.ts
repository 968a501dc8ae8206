// Turns bits into objects: each form is compiled into a function that returns one object literal.
import type { Form } from '../layout/form';
import type { AisMessage, MessageHeader } from '../messages.generated';
import { applicationSource, compiler, valueSource } from './compile';
import type { Payload } from './payload';
import { applicationForm, selectForm } from './select-form';
import { rateOfTurn } from './turn';

/** What the line adds to the payload. */
export type Reception = Omit<MessageHeader, 'repeatIndicator' | 'mmsi'>;

type Reader = (payload: Payload, reception?: Reception) => object;

const readerOf = compiler<Reader>('read', { rateOfTurn, readApplication, readList }, (form) => {
  const literal = `{ ${form.fields.map((field) => `${field.name}: ${valueSource(field, form)}`).join(',\n')} }`;
  const application = form.fields.find(({ kind }) => kind === 'application');
  return application
    ? `return Object.assign(${literal}, readApplication(${applicationSource(application, form)}));`
    : `return ${literal};`;
});

export function readMessage(form: Form, payload: Payload, reception: Reception): AisMessage {
  return readerOf(form)(payload, reception) as AisMessage;
}

function readApplication(data: Payload): object | undefined {
  const form = applicationForm(data);
  return form && readerOf(form)(data);
}

/** Reads items of one size, from an offset to the end. */
export function readList(forms: readonly Form[], payload: Payload, from: number): object[] {
  const { bits } = forms[0];
  return Array.from({ length: Math.floor((payload.length - from) / bits) }, (_, index) => {
    const item = payload.part(from + index * bits, from + (index + 1) * bits);
    return readerOf(selectForm(forms, item)!)(item);
  });
}
