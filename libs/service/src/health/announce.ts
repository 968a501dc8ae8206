import { setTimeout as sleep } from 'node:timers/promises';
import type { Log, Telemetry } from '@trimodal/telemetry';
import type { Readiness } from './readiness';

const WAITING_CHECK_MS = 500;
const READY_CHECK_MS = 15_000;

/** Logs each change of readiness until shutdown, with the details that `/ready` keeps from strangers. */
export async function announceReadiness(readiness: Readiness, log: Log, { meter }: Telemetry): Promise<void> {
  let last: string | undefined;
  meter
    .createObservableGauge('trimodal.ready', { description: '1 while the app can take traffic, else 0' })
    .addCallback((gauge) => gauge.observe(last === '' ? 1 : 0));
  while (!readiness.stopping.aborted) {
    const problems = await readiness.problems();
    const state = problems.map(({ summary }) => summary).join();
    if (state !== last && !readiness.stopping.aborted) {
      if (problems.length === 0) log.info('Ready');
      else log.warn({ problems }, 'Waiting for a dependency');
    }
    last = state;
    await sleep(problems.length === 0 ? READY_CHECK_MS : WAITING_CHECK_MS, undefined, { ref: false });
  }
}
