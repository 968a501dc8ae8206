import { setImmediate as tick } from 'node:timers/promises';
import { hasReached, sharingFreshRuns } from './catching-up';

const extents = (start, end) => [{ topic: 't', partition: 0, start, end }];
const progress = (nextOffset, end) => ({
  positions: new Map(nextOffset === undefined ? [] : [[0, { nextOffset, appendedAtMs: 1 }]]),
  extents: extents(0, end),
});

it.each([
  ['at the end that the topic had, though it has grown', progress(5, 9), extents(0, 5), true],
  ['one record short', progress(4, 5), extents(0, 5), false],
  ['before its first batch', progress(undefined, 5), extents(0, 5), false],
  ['on a partition whose records have all expired', progress(undefined, 5), extents(5, 5), true],
  ['far along a topic that has since been recreated', progress(900, 5), extents(0, 5), false],
])('tells whether the projection is current %s', (_, now, target, expected) => {
  expect(hasReached(now, target)).toBe(expected);
});

it('shares a look among those who wait, but never one that began before they asked', async () => {
  const looks: PromiseWithResolvers<string>[] = [];
  const look = sharingFreshRuns(() => looks[looks.push(Promise.withResolvers()) - 1].promise);

  const early = look();
  await tick();
  const late = [look(), look()];
  looks[0].reject(new Error('down'));
  await expect(early).rejects.toThrow('down');
  await tick();
  looks[1].resolve('fresh');

  expect(await Promise.all(late)).toEqual(['fresh', 'fresh']);
  expect(looks).toHaveLength(2);
});
