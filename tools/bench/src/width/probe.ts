import assert from 'node:assert/strict';
import type { AppSection } from '@trimodal/config';
import type { RunOptions } from '@trimodal/testing';
import type { RunningApp, Sandbox } from '@trimodal/testing/live';

/** Four running apps that hold nothing yet. */
export interface Hub extends Record<AppSection, RunningApp> {
  box: Sandbox;
  /** New in every run, so that no input is tuned to. */
  seed: number;
  /** How many of something this size has, given how many are usual. */
  sized: (usual: number) => number;
}

/** One call of an interface. The probes of a list run in order, and may use what earlier ones stored. */
export interface Probe {
  /** Begins with the route, as `routeName` spells it, where it calls one. */
  name: string;
  /** What it has to get through, if that grows with the size. Without it the time should stay the same. */
  work?: [count: number, unit: string];
  /** It changes what the hub holds, so it cannot be repeated. */
  once?: boolean;
  /** Not timed. */
  before?: () => unknown;
  /** Rejects unless the answer is right. */
  run: () => Promise<unknown>;
}

/** What the command prints. */
export async function command(box: Sandbox, args: string[], options?: RunOptions): Promise<string> {
  const { code, stdout, stderr } = await box.trimodal(args, options);
  assert.equal(code, 0, stderr);
  return stdout;
}

export function lineCount(text: string): number {
  return text.split('\n').length - 1;
}

/** A probe's `run` that GETs a list, and checks its length. */
export function listing(app: RunningApp, path: string, length: number, field = 'items'): Probe['run'] {
  return async () => assert.equal((await app.json<Record<string, unknown[]>>(path))[field].length, length);
}
