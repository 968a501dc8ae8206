import { stopsOfRun } from './stops';

/** From lines in the order of notification, such as `04T06:00 DEPARTED NHV`. */
const journey = (...lines) =>
  lines.toReversed().map((line) => {
    const [time, status, stationCode] = line.split(' ');
    return { actualTime: `2026-05-${time}:00.000Z`, status, stationCode };
  });
const summary = (stops) =>
  stops.map((stop) => `${stop[0].stationCode} ${stop.map(({ status }) => status[0]).join('')}`);

const TWO_DAYS = journey(
  '04T06:00 DEPARTED NHV',
  '04T06:22 ARRIVED MLB',
  '04T06:24 DEPARTED MLB',
  '04T06:50 ARRIVED CTR',
  '05T06:00 DEPARTED NHV',
);

it("shows only the latest day's run of a number", () => {
  expect(summary(stopsOfRun(TWO_DAYS))).toEqual(['NHV D']);
});

it('shows the run that a chosen movement belongs to, with a stop for each call', () => {
  expect(summary(stopsOfRun(TWO_DAYS, '2026-05-04T06:24:00.000Z'))).toEqual(['NHV D', 'MLB AD', 'CTR A']);
});

it('joins a departure to the arrival of the same minute that was notified after it', () => {
  expect(summary(stopsOfRun(journey('04T06:22 DEPARTED MLB', '04T06:22 ARRIVED MLB')))).toEqual(['MLB AD']);
});

it('keeps a run together over midnight', () => {
  expect(summary(stopsOfRun(journey('04T23:00 DEPARTED NHV', '05T04:30 ARRIVED CTR')))).toEqual([
    'NHV D',
    'CTR A',
  ]);
});
