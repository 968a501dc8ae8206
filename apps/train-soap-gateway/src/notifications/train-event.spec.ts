import { validate } from 'uuid';
import { toTrainEvent } from './train-event';

const RECEIPT = { caller: 'db', receivedAtMs: Date.parse('2024-11-01T00:00:00Z') };
const REQUEST = {
  trainNumber: 'IC 60408',
  stationCode: '08010205',
  stationName: 'Leipzig Hbf',
  scheduledTime: '2024-09-30T22:49:00+02:00',
  actualTime: '2024-09-30T22:51:00+02:00',
  platform: '7',
};

const departure = (changes = {}, receipt = {}) =>
  JSON.parse(
    JSON.stringify(toTrainEvent('DEPARTURE', { ...REQUEST, ...changes }, { ...RECEIPT, ...receipt })),
  );

it('gives times in UTC, and the delay', () => {
  expect(toTrainEvent('ARRIVAL', REQUEST, RECEIPT)).toEqual({
    eventId: expect.any(String),
    eventType: 'ARRIVAL',
    timestamp: '2024-11-01T00:00:00.000Z',
    trainNumber: 'IC 60408',
    stationCode: '08010205',
    stationName: 'Leipzig Hbf',
    arrival: {
      scheduledTime: '2024-09-30T20:49:00.000Z',
      actualTime: '2024-09-30T20:51:00.000Z',
      platform: '7',
      delayMinutes: 2,
    },
  });
});

it.each([
  ['20:50:59', 1],
  ['20:48:01', 0],
  ['20:47:01', -1],
])('cuts the delay at %s toward zero', (time, minutes) => {
  expect(departure({ actualTime: `2024-09-30T${time}Z` }).departure.delayMinutes).toBe(minutes);
});

it('has no delay without a scheduled time', () => {
  expect(departure({ scheduledTime: undefined }).departure).toEqual({
    actualTime: '2024-09-30T20:51:00.000Z',
    platform: '7',
  });
});

it.each([
  [{ actualTime: '2024-11-02T00:00:01Z' }, undefined, /'actualTime'.*more than 24 hours ahead/],
  [{ actualTime: '2024-09-30T22:51:00' }, undefined, /'actualTime'.*has no time zone/],
  [{ scheduledTime: '2024-10-27T02:30:00' }, 'Europe/Berlin', /'scheduledTime'.*repeats that hour/],
  [{ actualTime: '2024-03-31T02:30:00' }, 'Europe/Berlin', /'actualTime'.*skips that hour/],
  [{ scheduledTime: '0001-01-01T00:00:00Z' }, undefined, /'scheduledTime'.*no date between/],
  [{ scheduledTime: '9999-12-31T23:59:59Z' }, undefined, /'scheduledTime'.*no date between/],
])('refuses %j in the zone %s', (changes, defaultTimeZone, message) => {
  expect(() => departure(changes, { defaultTimeZone })).toThrow(message);
});

describe('the event id', () => {
  const idOf = (changes = {}, receipt = {}) => departure({ messageId: 'm-1', ...changes }, receipt).eventId;

  it('is the same for a retry, whenever it comes and however it spells its times', () => {
    expect(idOf({ actualTime: '2024-09-30T20:51:00.000Z' }, { receivedAtMs: RECEIPT.receivedAtMs + 1 })).toBe(
      idOf(),
    );
    expect(validate(idOf())).toBe(true);
  });

  it('differs for another caller, id, content or type', () => {
    const arrival = toTrainEvent('ARRIVAL', { ...REQUEST, messageId: 'm-1' }, RECEIPT).eventId;
    const changed = ['messageId', 'trainNumber', 'stationCode', 'stationName', 'platform'].map((field) =>
      idOf({ [field]: 'x' }),
    );

    expect(new Set([idOf(), idOf({}, { caller: 'vr' }), arrival, ...changed]).size).toBe(8);
  });

  it('is new each time without a messageId', () => {
    expect(departure().eventId).not.toBe(departure().eventId);
  });
});
