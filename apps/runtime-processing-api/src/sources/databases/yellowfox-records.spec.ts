import { parseConfig } from '@trimodal/config';
import { groupBy, HOUR_MS, MINUTE_MS } from '@trimodal/processing';
import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { yellowFoxRecords } from './yellowfox-records';

const [{ yellowFox: codes }] = parseConfig({
  road: { sources: [{ sourceFamily: 'YELLOWFOX_DB', url: 'postgres://localhost/fleet' }] },
}).road.sources;

function activitiesOf(rows, nowMs = Infinity) {
  const reports = rows
    .map(([minute, eventType, state, driverKey], row) => ({
      rowId: `${row}`,
      atMs: minute * MINUTE_MS,
      eventType,
      state,
      driverKey,
    }))
    .sort((a, b) => a.atMs - b.atMs);
  return yellowFoxRecords({ vehicleKey: '13:LORRY', reports, nowMs }, codes, () => undefined).filter(
    ({ event }) => event.eventDomain === 'DRIVER_ACTIVITY',
  );
}

it("gives a slot's activity to the card in it, and marks a crew", () => {
  const rows = [
    [0, 2, 3],
    [0, 0, 1, '1:A'],
    [0, 1, 1, '1:B'],
    [0, 3, 1],
    [60, 1, 0],
    [60, 2, 2],
    [90, 0, 0],
  ];

  expect(
    activitiesOf(rows).map(({ event, endMs }) => [
      event.driverKey,
      event.eventType,
      event.attributes.crew,
      endMs / MINUTE_MS,
    ]),
  ).toEqual([
    ['1:B', 'AVAILABILITY', true, 60],
    ['1:A', 'DRIVE', true, 60],
    ['1:A', 'WORK', false, 90],
  ]);
});

it('lets a drive go on while positions come, but not beyond the present', () => {
  const rows = [[0, 2, 3, '1:A'], [240], [480]];

  expect(activitiesOf(rows)[0].endMs).toBe(13 * HOUR_MS);
  expect(activitiesOf(rows, 9 * HOUR_MS)[0].endMs).toBe(9 * HOUR_MS);
});

it("never lets one slot's activities overlap, whatever is booked", async () => {
  const booking = fc.tuple(fc.nat(3000), fc.nat(4), fc.nat(4), fc.constantFrom('1:A', '1:B', undefined));
  await fc.assert(
    fc.property(fc.array(booking, { maxLength: 30 }), (rows) => {
      for (const slot of groupBy(activitiesOf(rows), ({ event }) => event.cardSlot).values()) {
        slot
          .slice(1)
          .forEach((next, index) => expect(next.startMs).toBeGreaterThanOrEqual(slot[index].endMs));
      }
    }),
    SEEDED,
  );
});
