import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '@trimodal/testing';
import { generateFleet } from '.';

const fleet = generateFleet({
  drivers: 1,
  from: '2026-04-27',
  to: '2026-06-08T09:30:00Z',
  infringements: true,
});

it.each([
  ['driver-card.ddd', fleet.drivers[0].cardFile],
  ['vehicle-unit.ddd', fleet.vehicles[0].unitFile],
])('keeps examples/%s as the generator writes it (UPDATE_EXAMPLES=1 renews it)', (name, generate) => {
  const path = join(ROOT, 'examples', name);
  if (process.env.UPDATE_EXAMPLES) writeFileSync(path, generate());

  expect(readFileSync(path).equals(generate())).toBe(true);
});
