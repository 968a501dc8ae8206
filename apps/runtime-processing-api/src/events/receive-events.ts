import { isObject } from '../requests/json';
import { Refusal } from '../requests/refusal';
import type { WorkerContext } from '../workers/context';
import { readEvent } from './read-event';
import type { Arrival } from './record-batch';
import { storeEvents } from './store-events';

const MAX_PROBLEMS = 100;

/** Stores all of a request's events, or none. */
export async function receiveEvents(
  { pool }: WorkerContext,
  { tenantKey, events, arrivedAtMs }: { tenantKey: string; events: unknown[]; arrivedAtMs: number },
): Promise<void> {
  const arrivals: Arrival[] = [];
  const problems: string[] = [];
  for (const [index, raw] of events.entries()) {
    const read = isObject(raw) ? readEvent(raw) : undefined;
    if (!read) problems.push(`events.${index} must be an object`);
    else if (read.event) arrivals.push({ event: read.event, arrivedAtMs });
    else
      problems.push(...read.problems.slice(0, MAX_PROBLEMS).map((problem) => `events.${index}.${problem}`));
    if (problems.length >= MAX_PROBLEMS)
      throw new Refusal(400, [...problems, 'later events were not checked']);
  }
  if (problems.length > 0) throw new Refusal(400, problems);
  await pool.transaction((sql) => storeEvents(sql, tenantKey, arrivals));
}
