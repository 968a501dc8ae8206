import { readdirSync, readFileSync } from 'node:fs';
import { describeWithSharedData, sharedData } from '@trimodal/testing';
import { decodeTachograph, readRootKeys, summarize, toEvents } from '.';
import { SCHEMES } from './signatures/root-key';

const sample = (name) => readFileSync(sharedData(`road/ddd/${name}.ddd`));
const expectedOf = (name, reviver?) =>
  JSON.parse(readFileSync(sharedData(`road/ddd/${name}.expected.json`), 'utf8'), reviver);
const key = (name) => readFileSync(sharedData(`road/keys/${name}.bin`));

function degrees(raw, limit) {
  if (Math.abs(raw) > limit * 1000) return null;
  return expect.closeTo(
    Math.sign(raw) * (Math.floor(Math.abs(raw) / 1000) + (Math.abs(raw) % 1000) / 600),
    5,
  );
}

const DERIVED = ['file', 'ordered', 'orderedDays', 'totalSeconds', 'restoredAt'];

/** A day's changes as one text, which Jest compares far faster. */
function withFlatChanges(name, value) {
  return name === 'changes' ? value.map(Object.values).join(' ') : value;
}

function inOurShape(name, value) {
  if (DERIVED.includes(name)) return undefined;
  if (name.startsWith('odometer') && value === 0xffffff) return null;
  if (value?.latRaw === undefined) return withFlatChanges(name, value);
  const { latRaw, lonRaw, ...rest } = value;
  return { ...rest, latitude: degrees(latRaw, 90), longitude: degrees(lonRaw, 180) };
}

function secondsByActivity(events, keep = (_start) => true) {
  const starts = new Map();
  const totals = { DRIVE: 0, WORK: 0, AVAILABILITY: 0, BREAK_REST: 0 };
  for (const event of events.filter(({ eventDomain }) => eventDomain === 'DRIVER_ACTIVITY')) {
    if (event.lifecycle === 'START') starts.set(event.sourceRowId, event);
    const start = starts.get(event.sourceRowId);
    if (keep(start))
      totals[event.eventType] += (Date.parse(event.occurredAt) - Date.parse(start.occurredAt)) / 1000;
  }
  return totals;
}

describeWithSharedData('real downloads', () => {
  const names = readdirSync(sharedData('road/ddd')).flatMap((file) => /(.*)\.ddd$/.exec(file)?.[1] ?? []);

  it.each(names)('reads %s as expected', (name) => {
    const decoded = JSON.parse(JSON.stringify(decodeTachograph(sample(name)), withFlatChanges));

    expect(decoded).toMatchObject(expectedOf(name, inOurShape));
  });

  it.each(names)('finds no damage in %s, and gives each event its own identity', (name) => {
    const file = decodeTachograph(sample(name));
    const identities = toEvents(file).map((event) => `${event.sourceRowId} ${event.lifecycle}`);

    const anonymised = /not in time order|comes again|Further problems/;
    expect(file.warnings.filter(({ message }) => !anonymised.test(message))).toEqual([]);
    expect(identities.length).toBeGreaterThan(20);
    expect(new Set(identities).size).toBe(identities.length);
  });

  it('counts a real card to the second, without its unknown time and its open last activity', () => {
    const file = decodeTachograph(sample('card-gen1-wrapped'));
    const { UNKNOWN: _unknown, ...expected } = expectedOf('card-gen1-wrapped').applications.gen1.totalSeconds;

    const totals = secondsByActivity(toEvents(file), (start) => !start.occurredAt.startsWith('2025-09-05'));

    // The expected totals run the last activity, driving from 11:26, on to midnight.
    expect(totals).toEqual({ ...expected, DRIVE: expected.DRIVE - (1440 - 686) * 60 });
    expect(summarize(file)).toMatchObject({
      drivers: [{ driverKey: '18:DRIVER00000001', name: 'TEST_FIRSTNAME TEST_SURNAME' }],
      coveredFrom: '2025-04-15T00:00:00Z',
      coveredTo: '2025-09-12T11:26:00Z',
      signatureStatus: 'unchecked',
      warnings: [expect.stringContaining('2025-09-05 are not in time order')],
    });
  });

  it('counts the driving of a real unit, and ends its last day at the download', () => {
    const events = toEvents(decodeTachograph(sample('vu-gen1-a')));

    expect(secondsByActivity(events).DRIVE).toBe(expectedOf('vu-gen1-a').totalSeconds.DRIVER.DRIVE);
    expect(events.findLast(({ eventDomain }) => eventDomain === 'DRIVER_ACTIVITY').occurredAt).toBe(
      '2025-09-12T13:32:45Z',
    );
  });

  it.each(['gen1', 'gen2'] as const)(
    'opens a genuine %s member state certificate with the European root',
    (scheme) => {
      const certificate = key(`msca-${scheme}-finland`);
      const roots = readRootKeys([certificate, key(`erca-${scheme}-root`), Buffer.from('notes')]);
      const altered = Buffer.from(certificate);
      altered[150] ^= 1;

      expect(roots).toHaveLength(1);
      expect(SCHEMES[scheme].issuerOf(certificate)).toBe(roots[0].id);
      expect(SCHEMES[scheme].open(certificate, roots[0])).toMatchObject({
        id: expect.stringMatching(/^1246494e/),
        isAuthority: true,
      });
      expect(SCHEMES[scheme].open(altered, roots[0])).toBeUndefined();
    },
  );
});
