import { Readable } from 'node:stream';
import { ExecutionSummary, type Plan, SHAPING, tableHeader } from '@trimodal/processing';
import type { Log } from '@trimodal/telemetry';
import type { FastifyReply, FastifyRequest } from 'fastify';
import Negotiator from 'negotiator';
import { Warnings } from '../requests/warnings';
import { csvOf } from './csv';
import type { ComputedPartition, ExecutionJob, Format } from './job';

/** This much is held back, so that a failure before then still gets its status and its message. */
const HELD_BACK_CHARACTERS = 4 * 1024 ** 2;

export interface Results {
  plan: Plan;
  job: ExecutionJob;
  /** Further fields for the top of the response. */
  head?: object;
  warnings: string[];
  partitions: AsyncIterable<ComputedPartition>;
}

export function formatOf({ headers }: FastifyRequest): Format {
  const accepted = new Negotiator({ headers }).mediaType(['application/json', 'text/csv']);
  return accepted === 'text/csv' ? 'csv' : 'json';
}

/** Writes partitions out as they come. A later failure breaks the connection, so a part never passes for the whole. */
export async function sendResults(
  reply: FastifyReply,
  format: Format,
  results: Results,
  log: Log,
): Promise<void> {
  const chunks = format === 'csv' ? asCsv(results) : asJson(results);
  const held: string[] = [];
  let isWhole = false;
  for (let size = 0; size < HELD_BACK_CHARACTERS && !isWhole;) {
    const { done, value } = await chunks.next();
    if (done) isWhole = true;
    else size += held[held.push(value) - 1].length;
    if (reply.raw.destroyed) return void (await chunks.return());
  }
  reply
    .header('vary', 'accept')
    .type(format === 'csv' ? 'text/csv; charset=utf-8' : 'application/json; charset=utf-8');
  if (isWhole) return reply.send(held.join(''));
  const rest = Readable.from(chunks, { highWaterMark: 1 });
  rest.on('error', (err) => log.error({ err, executionId: results.job.executionId }, 'A response broke off'));
  rest.unshift(held.join(''));
  return reply.send(rest);
}

async function* asCsv({ plan, partitions }: Results): AsyncGenerator<string, void> {
  yield csvOf([tableHeader(plan)]);
  for await (const { csv } of partitions) if (csv) yield csv;
}

/** An `ExecutionResponse`. What sums up the partitions comes after them. */
async function* asJson({ plan, job, head, warnings, partitions }: Results): AsyncGenerator<string, void> {
  const { executionId, planKey: processingPlanKey, profileKey } = job;
  const top = JSON.stringify({ executionId, processingPlanKey, profileKey, ...head });
  yield `${top.slice(0, -1)},"partitionResults":{`;

  const summary = new ExecutionSummary(plan);
  const ofSources = new Warnings(warnings);
  const named = new Set(
    job.execution.partitioning.strategy === 'VEHICLE' ? job.subjects.vehicleKeys : job.subjects.driverKeys,
  );
  let separator = '';
  for await (const { partitionKey, notes, json } of partitions) {
    notes.warnings.forEach(ofSources.add);
    if (!notes.moduleResults && named.has(partitionKey))
      ofSources.add(`${partitionKey} has no events in the period`);
    if (!json || !notes.moduleResults) continue;
    summary.add(partitionKey, notes.moduleResults);
    yield `${separator}${JSON.stringify(partitionKey)}:`;
    yield json;
    separator = ',';
  }
  if (!separator && ofSources.list().length === 0)
    ofSources.add('The selected sources have no events in the period');

  const bottom = JSON.stringify({
    warnings: [...ofSources.list(), ...summary.warnings],
    moduleResults: job.execution.parameters[SHAPING.executionModuleResults.name]
      ? summary.moduleResults
      : undefined,
  });
  yield `},${bottom.slice(1)}`;
}
