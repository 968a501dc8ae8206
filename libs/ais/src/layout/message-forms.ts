import { BINARY_FORMS } from './binary';
import type { Form } from './form';
import { LINK_FORMS } from './link';
import { STATION_FORMS } from './stations';

export function typesOf(form: Form): readonly number[] {
  return form.fields[0].only!;
}

/** Every form of a message, by type. Within a type, the first that matches counts. */
export const MESSAGE_FORMS: readonly Form[] = [...STATION_FORMS, ...LINK_FORMS, ...BINARY_FORMS].sort(
  (a, b) => typesOf(a)[0] - typesOf(b)[0],
);
