import assert from 'node:assert';
import { existsSync, readFileSync } from 'node:fs';
import { decodeTachograph } from '@trimodal/tachograph';
import { generateFleet } from '@trimodal/tachograph/generate';
import { sharedData } from '@trimodal/testing';
import { type Benchmark, compare, measureHere, type Options, type Sample } from '../harness';

const CARDS_PER_RUN = 200;
const REAL_CARD = sharedData('road/ddd/card-gen2v2-a');

interface Days {
  applications?: Record<string, { days: { changes: unknown[] }[] }>;
}

function countChanges({ applications = {} }: Days): number {
  return Object.values(applications)
    .flatMap(({ days }) => days)
    .reduce((count, { changes }) => count + changes.length, 0);
}

async function againstJson(job: string, bytes: Buffer, json: string, options: Options): Promise<void> {
  const items = Math.ceil(CARDS_PER_RUN * options.scale);
  const changes = countChanges(JSON.parse(json) as Days);
  const contender = (read: () => object) => async (): Promise<Sample> => {
    let card: Days = {};
    const cost = await measureHere(() => {
      for (let i = 0; i < items; i++) card = read();
    });
    assert.equal(countChanges(card), changes);
    return { items, ...cost };
  };
  const ours = contender(() => decodeTachograph(bytes));
  const rivals = { 'JSON.parse': contender(() => JSON.parse(json) as Days) };
  await compare({ job, unit: 'cards', by: 'cpu', target: 1, ours, rivals }, options);
}

export const benchmark: Benchmark = async (options) => {
  if (existsSync(`${REAL_CARD}.ddd`)) {
    const [bytes, json] = [
      readFileSync(`${REAL_CARD}.ddd`),
      readFileSync(`${REAL_CARD}.expected.json`, 'utf8'),
    ];
    await againstJson('Decode a full real Gen2 card, against its expected values', bytes, json, options);
  }
  const bytes = generateFleet({ drivers: 1, from: '2024-01-01', to: '2026-06-01' }).drivers[0].cardFile();
  const json = JSON.stringify(decodeTachograph(bytes));
  await againstJson('Decode a full generated Gen2 v2 card, against its own JSON', bytes, json, options);
};
