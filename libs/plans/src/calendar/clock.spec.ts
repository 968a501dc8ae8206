import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { clockIn } from './clock';

it('reads the same time and day as Intl does, in any zone', async () => {
  const zones = fc.constantFrom('UTC', 'Europe/Vienna', 'America/St_Johns', 'Australia/Lord_Howe');
  const instants = fc.integer({ min: Date.UTC(2000, 0), max: Date.UTC(2040, 0) });

  await fc.assert(
    fc.property(zones, instants, (timeZone, ms) => {
      const intl = (options) =>
        new Date(ms).toLocaleString('en-GB', { timeZone, ...options }).replace('Sept', 'Sep');

      expect(clockIn(timeZone).time(ms)).toBe(intl({ timeStyle: 'short' }));
      expect(clockIn(timeZone).date(ms)).toBe(intl({ dateStyle: 'medium' }));
    }),
    SEEDED,
  );
});

it('names the day of an end only where it is another than that of the start', () => {
  const clock = clockIn('Europe/Vienna');
  const startMs = Date.parse('2025-09-05T01:59:00Z');

  expect(clock.times({ startMs, endMs: Date.parse('2025-09-05T21:59:00Z') })).toBe('Fri 5 Sep 03:59 – 23:59');
  expect(clock.during({ startMs, endMs: Date.parse('2025-09-05T22:00:00Z') })).toBe(
    'from Fri 5 Sep 03:59 to Sat 6 Sep 00:00 Europe/Vienna',
  );
});
