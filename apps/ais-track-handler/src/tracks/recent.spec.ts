import { MAX_RECENT_BYTES, remember } from './recent';

const entry = (second, type = 1, bytes = 400) => [
  type,
  bytes,
  ['', 0, new Date(second * 1000).toISOString(), null, 'A', 0],
];
const keep = (entries, limit) => entries.reduce((recent, added) => remember(recent, added, limit), []);

it('keeps the newest messages and the newest of each type, oldest first', () => {
  const entries = [entry(0, 5), entry(1, 5), entry(2), entry(3), entry(6), entry(5), entry(4)];

  expect(keep(entries, 2)).toEqual([entry(1, 5), entry(5), entry(6)]);
});

it('keeps no more than fit in a record', () => {
  const third = MAX_RECENT_BYTES / 3 - 1;
  const entries = [entry(0, 5, third), ...[1, 2, 3, 4].map((second) => entry(second, 1, third))];

  expect(keep(entries, Infinity)).toEqual([entries[0], entries[3], entries[4]]);
});
