import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SEEDED, tempDir } from '@trimodal/testing';
import fc from 'fast-check';
import { hourOf, objectKey } from '../archive/layout';
import { MemoryStore } from '../storage/memory-store';
import { ViewReader } from './view-reader';

const tree = { topic: 'trains', dropped: false };
const path = join(tempDir(), 'line');
const line = '{"partition":0,"offset":0,"appendedAt":"2026-01-01T00:00:00.000Z","event":{}}\n';
writeFileSync(path, line);

async function archiveOf(numbers) {
  const store = new MemoryStore();
  const hours = numbers.map((number) => hourOf(number * 3_600_000)).sort();
  for (const hour of hours)
    await store.append(objectKey(tree, hour, 0), undefined, { path, start: 0, end: line.length }, {});
  return { store, hours, reader: new ViewReader(store, undefined) };
}

it('pages through every hour once, however the hours are spread over days', async () => {
  const numbers = fc.uniqueArray(fc.nat(200), { maxLength: 60, size: 'max' });
  const property = fc.asyncProperty(numbers, fc.integer({ min: 1, max: 30 }), async (filled, limit) => {
    const { hours, reader } = await archiveOf(filled);
    let before;
    do {
      const page = await reader.hours(tree, { before, limit });
      expect(page.hours.map(({ hour }) => hour)).toEqual(hours.splice(-limit));
      before = page.before;
      expect(before !== undefined).toBe(hours.length > 0);
    } while (before);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 40 });
});

it('lists no more days than a page needs', async () => {
  const { store, reader } = await archiveOf(Array.from({ length: 240 }, (_, number) => number));
  const list = jest.spyOn(store, 'list');

  await reader.hours(tree, { limit: 24 });

  expect(list.mock.calls.flat()).toEqual(['trains/date=1970-01-09/', 'trains/date=1970-01-10/']);
});
