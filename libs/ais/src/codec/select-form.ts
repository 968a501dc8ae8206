// Finds the form that some bits are in.
import { APPLICATION_FORMS } from '../layout/applications';
import { type Form, selects } from '../layout/form';
import { MESSAGE_FORMS, typesOf } from '../layout/message-forms';
import type { Payload, PayloadFault } from './payload';

const HEADER_BITS = 38;

/** Senders round application data up to bytes. Data much longer is something else under the same DAC and FI. */
const APPLICATION_SLACK_BITS = 16;

const FORMS_BY_TYPE = Array.from({ length: 64 }, (_, type) =>
  MESSAGE_FORMS.filter((form) => typesOf(form).includes(type)),
);

/** Bits that end before a selector select the form, and are then too short for it. */
export function selectForm(forms: readonly Form[], payload: Payload): Form | undefined {
  return forms.find(({ selectors }) =>
    selectors.every(
      (field) =>
        field.offset + field.bits > payload.length ||
        selects(field, payload.unsigned(field.offset, field.bits)),
    ),
  );
}

export function messageForm(payload: Payload): Form | PayloadFault {
  if (payload.length < HEADER_BITS) return 'too-short';
  const forms = FORMS_BY_TYPE[payload.unsigned(0, 6)];
  const form = forms.length === 1 ? forms[0] : selectForm(forms, payload);
  if (!form) return 'undefined-message';
  return payload.length < form.leastBits ? 'too-short' : form;
}

/** The payload starts at the DAC. */
export function applicationForm(payload: Payload): Form | undefined {
  const form = selectForm(APPLICATION_FORMS, payload);
  if (!form || payload.length < form.leastBits) return undefined;
  const isOpenEnded = form.fields.at(-1)?.kind === 'list';
  return isOpenEnded || payload.length <= form.bits + APPLICATION_SLACK_BITS ? form : undefined;
}
