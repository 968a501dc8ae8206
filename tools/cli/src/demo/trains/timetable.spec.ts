import { DAY_MS, HOUR_MS, MINUTE_MS } from '@trimodal/processing/time';
import fc from 'fast-check';
import { SEEDED } from '@trimodal/testing';
import { STATIONS } from './network';
import { movementsIn } from './timetable';

const MIDNIGHT = Date.parse('2027-01-04T00:00:00Z');
const reports = (fromMs, toMs) =>
  movementsIn({ fromMs, toMs }).map(({ operation, movement }) => ({ operation, ...movement }));
const delayOf = ({ actualTime, scheduledTime }) =>
  (Date.parse(actualTime) - Date.parse(scheduledTime)) / MINUTE_MS;
const day = reports(MIDNIGHT, MIDNIGHT + DAY_MS);

it('reports each movement once, wherever the time is cut', async () => {
  const whole = reports(MIDNIGHT - HOUR_MS, MIDNIGHT + HOUR_MS);

  await fc.assert(
    fc.property(fc.integer({ min: -3600, max: 3600 }), (seconds) => {
      const cutMs = MIDNIGHT + 1000 * seconds;
      expect([...reports(MIDNIGHT - HOUR_MS, cutMs), ...reports(cutMs, MIDNIGHT + HOUR_MS)]).toEqual(whole);
    }),
    { ...SEEDED, numRuns: 10 },
  );
});

it('runs a train to its timetable, in both directions', () => {
  const calls = (train) =>
    day
      .filter(({ trainNumber, operation }) => trainNumber === train && operation === 'NotifyArrival')
      .map(({ stationCode, scheduledTime }) => `${stationCode} ${scheduledTime.slice(11, 16)}`);

  expect(calls('IC 1024')).toEqual(['NHV 06:31', 'MLB 06:55', 'CTR 07:21', 'APT 07:43', 'LKS 08:23']);
  expect(calls('IC 1025')).toEqual(['APT 06:38', 'CTR 07:00', 'MLB 07:26', 'NHV 07:50', 'HGM 08:23']);
});

it('has most trains on time, some late, and none that leaves early', () => {
  const share = (holds) => day.filter(holds).length / day.length;

  expect(share((report) => delayOf(report) < 6)).toBeGreaterThan(0.7);
  expect(share((report) => delayOf(report) >= 6)).toBeGreaterThan(0.05);
  expect(share((report) => report.operation === 'NotifyDeparture' && delayOf(report) < 0)).toBe(0);
});

it('serves every station in every hour', () => {
  const served = new Set(
    day.map(({ stationCode, actualTime }) => `${stationCode} ${actualTime.slice(11, 13)}`),
  );

  expect(served.size).toBe(24 * Object.keys(STATIONS).length);
});
