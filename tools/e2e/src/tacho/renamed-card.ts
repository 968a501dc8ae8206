import type { FleetDriver } from '@trimodal/tachograph/generate';

const NAME_BYTES = 35;

/** A generated driver's card, whose holder has only this name. */
export function renamedCard(driver: FleetDriver, name: string): Buffer {
  const field = (text: string): string => text.padEnd(NAME_BYTES);
  const content = driver
    .cardFile()
    .toString('latin1')
    .replaceAll(field(driver.firstNames), field(''))
    .replaceAll(field(driver.surname), () => field(name));
  return Buffer.from(content, 'latin1');
}
