import { label, type Part } from './field';
import { form, type Form } from './form';

/** An application's form starts at its DAC (10 bits) and FI (6 bits), which select it. */
export const APPLICATION_ID_BITS = 16;

export function application(
  name: string,
  value: string,
  ids: [dac: number, fi: number][],
  title: string,
  parts: Part[],
): Form {
  const only = ids.map(([dac, fi]) => dac * 64 + fi);
  const doc = `DAC/FI ${ids.map((id) => id.join('/')).join(' or ')}.`;
  return form(name, title, [label('application', value, APPLICATION_ID_BITS, only, doc), ...parts]);
}
