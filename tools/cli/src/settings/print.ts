import { configurationReference } from '@trimodal/config';

export function printSettings(): void {
  process.stdout.write(configurationReference());
}
