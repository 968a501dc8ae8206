import { storedUpToMs } from './lost-tracks';

const extents = [
  { topic: 'nmea', partition: 0, start: 0, end: 5 },
  { topic: 'nmea', partition: 1, start: 0, end: 0 },
];
const storedTo = (nextOffset) => new Map([[0, { nextOffset, appendedAtMs: 1000 }]]);

it('counts silence only as far as the input has been stored', () => {
  expect(storedUpToMs(extents, storedTo(5), 9000)).toBe(9000);
  expect(storedUpToMs(extents, storedTo(4), 9000)).toBe(1000);
  expect(storedUpToMs(extents, new Map(), 9000)).toBe(0);
});
