import { breakTie, type Movement, movementsToStore } from './movement';

const movement = (eventId, changes: Partial<Movement> = {}): Movement => ({
  eventId,
  trainNumber: '27',
  status: 'ARRIVED',
  stationCode: 'HKI',
  scheduledTime: '2024-12-26T12:00:00.000Z',
  actualTime: '2024-12-26T12:05:00.000Z',
  updatedAt: '2024-12-26T12:06:00.000Z',
  ...changes,
});
const stored = (batch: Movement[], unseen = batch.map(({ eventId }) => eventId)) =>
  movementsToStore(batch, unseen).map(({ eventId }) => eventId);

describe('a batch', () => {
  it('keeps a correction in place of what it corrects, as the later notification', () => {
    expect(stored([movement('a'), movement('b', { stationCode: 'PSL' }), movement('c')])).toEqual(['b', 'c']);
  });

  it('does not let a retry undo a correction', () => {
    expect(stored([movement('a'), movement('b'), movement('a')])).toEqual(['b']);
    expect(stored([movement('b'), movement('a')], ['b'])).toEqual(['b']);
  });

  it.each<Partial<Movement>>([
    { trainNumber: '28' },
    { status: 'DEPARTED' },
    { scheduledTime: '2024-12-27T12:00:00.000Z' },
    { scheduledTime: undefined, actualTime: '2024-12-26T12:00:00.000Z' },
  ])('takes %j for another movement', (changes) => {
    expect(stored([movement('a'), movement('b', changes)])).toEqual(['a', 'b']);
  });

  it('keeps two unscheduled calls at one station', () => {
    const next = { scheduledTime: undefined, actualTime: '2024-12-26T13:05:00.000Z' };

    expect(stored([movement('a', next), movement('b', { scheduledTime: undefined })])).toEqual(['a', 'b']);
  });
});

it.each([
  ['ARRIVED A, DEPARTED A', 'DEPARTED A'],
  ['DEPARTED A, ARRIVED A', 'DEPARTED A'],
  ['DEPARTED A, ARRIVED B', 'ARRIVED B'],
  ['ARRIVED B, DEPARTED A', 'DEPARTED A'],
  ['DEPARTED A, ARRIVED B, ARRIVED A', 'ARRIVED B'],
])('breaks the tie %s for %s', (notified, winner) => {
  const tied = notified.split(', ').map((text) => {
    const [status, stationCode] = text.split(' ');
    return movement(text, { status: status as Movement['status'], stationCode });
  });

  expect(breakTie(tied).eventId).toBe(winner);
});
