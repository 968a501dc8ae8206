import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../kit/programs';
import type { CampaignOptions } from './campaign';
import { rail } from './rail';

/** A campaign on a view builder that commits what it has only staged. The checker must find it out. */
export function commitsEarly(): Omit<CampaignOptions, 'seed'> {
  const sound = readFileSync(join(ROOT, 'dist', 'event-view-builder', 'main.js'), 'utf8');
  const broken = sound.replaceAll('manualCommit: true', 'manualCommit: false');
  assert.notEqual(broken, sound, 'The build no longer has the line that is to be broken');
  const dir = join(ROOT, 'dist', 'commits-early');
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, 'main.js'), broken);
  return {
    modes: [rail],
    builds: { 'event-view-builder': join(dir, 'main.js') },
    // No flush makes up for the early commit before the kill.
    settings: { views: { flushInterval: '10m' } },
  };
}
