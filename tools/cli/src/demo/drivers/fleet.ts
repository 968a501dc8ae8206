import { type Fleet, generateFleet } from '@trimodal/tachograph/generate';
import { iso } from '../stream';

export const FOUNDED_MS = Date.parse('2026-04-01');
/** A Monday morning, when the drivers have entered their weekend's rest and so completed May. */
export const EXAMPLE_END_MS = Date.parse('2026-06-01T07:00Z');

/** Drivers share lorries only within a depot. */
const DEPOT_SIZE = 2;
const WORKING_DRIVERS = 12;

/** The depot of the documented example request, whose data ends with May 2026. */
export function exampleDepot(): Fleet {
  return haulier(DEPOT_SIZE, EXAMPLE_END_MS);
}

/** The other depots, which are still at work. A later `untilMs` changes nothing that went before. */
export function workingFleet(untilMs: number): Fleet {
  const { drivers, vehicles } = haulier(DEPOT_SIZE + WORKING_DRIVERS, untilMs);
  return { drivers: drivers.slice(DEPOT_SIZE), vehicles: vehicles.slice(DEPOT_SIZE) };
}

function haulier(drivers: number, untilMs: number): Fleet {
  return generateFleet({
    drivers,
    from: iso(FOUNDED_MS),
    to: iso(untilMs),
    infringements: true,
    cards: [{ nation: 12, cardNumber: '1234567890123400' }],
  });
}
