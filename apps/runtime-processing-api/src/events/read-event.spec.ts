import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { readEvent } from './read-event';

const EVENT = {
  provider: 'TACHOGRAPH',
  sourceFamily: 'TACHOGRAPH_DB',
  sourceKind: 'DRIVER_CARD',
  extractionCode: 'CARD_ACTIVITY',
  sourceRowId: 'a1',
  eventDomain: 'DRIVER_ACTIVITY',
  eventType: 'DRIVE',
  lifecycle: 'START',
  occurredAt: '2026-05-04T06:00:00Z',
  driverKey: '12:12345678901234',
};

it('puts keys, row ids and times in their one form', () => {
  const typed = {
    driverKey: '012:1234567890123401',
    vehicleKey: '13:hh-ab 123',
    sourceRowId: 7,
    occurredAt: '2026-05-04T08:00+02:00',
  };

  expect(readEvent({ ...EVENT, ...typed, country: null }).event).toMatchObject({
    driverKey: EVENT.driverKey,
    vehicleKey: '13:HHAB123',
    sourceRowId: '7',
    occurredAtMs: Date.parse(EVENT.occurredAt),
  });
});

it.each([
  [{ occurredAt: '2026-05-04T06:00:00' }, 'occurredAt must be an ISO 8601 time with a zone'],
  [{ lifecycle: 'SNAPSHOT' }, 'lifecycle must be START or END'],
  [{ eventDomain: 'POSITION' }, 'lifecycle must be SNAPSHOT'],
  [{ driverKey: null }, 'driverKey or vehicleKey must be given'],
  [{ attributes: { crew: 'yes' } }, 'attributes.crew must be true or false'],
])('refuses %j', (fields, problem) => {
  expect(readEvent({ ...EVENT, ...fields }).problems).toEqual([expect.stringContaining(problem)]);
});

it('takes any value of any field, or names that field', async () => {
  const name = fc.constantFrom(
    ...Object.keys(EVENT),
    'vehicleKey',
    'revision',
    'latitude',
    'attributes',
    'constructor',
  );
  await fc.assert(
    fc.property(name, fc.jsonValue(), (field, value) => {
      const { event, problems } = readEvent({ ...EVENT, [field]: value });

      if (event) expect(event.occurredAtMs).toBe(Date.parse(EVENT.occurredAt));
      else expect(problems[0].slice(0, field.length)).toBe(field);
    }),
    SEEDED,
  );
});
