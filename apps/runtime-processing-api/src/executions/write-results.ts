import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { HttpException } from '@nestjs/common';
import { ExecutionSummary, type Plan, SHAPING, tableHeader } from '@trimodal/processing';
import type { Log } from '@trimodal/telemetry';
import type { FastifyReply, FastifyRequest } from 'fastify';
import Negotiator from 'negotiator';
import { Refusal } from '../requests/refusal';
import { Warnings } from '../requests/warnings';
import { csvOf } from './csv';
import type { ComputedPartition, ExecutionJob, Format } from './job';

/** This much is held back, so that a failure before then still gets its status and its message. */
const HELD_BACK_BYTES = 4 * 1024 ** 2;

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

/** Writes partitions out as they come. A later failure is named and breaks the connection, so a part never passes for the whole. */
export async function sendResults(
  reply: FastifyReply,
  format: Format,
  results: Results,
  log: Log,
): Promise<void> {
  const chunks = format === 'csv' ? asCsv(results) : asJson(results);
  const held: Uint8Array[] = [];
  let [isWhole, size] = [false, 0];
  while (size < HELD_BACK_BYTES && !isWhole) {
    const { done, value } = await chunks.next();
    if (done) isWhole = true;
    else size += held[held.push(value) - 1].length;
    if (reply.raw.destroyed) return void (await chunks.return());
  }
  reply
    .header('vary', 'accept')
    .type(format === 'csv' ? 'text/csv; charset=utf-8' : 'application/json; charset=utf-8');
  if (isWhole) reply.header('content-length', size);

  // Fastify would pipe a stream, which does not tell when a chunk has left.
  const response = reply.hijack().raw.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders);
  try {
    await Promise.all(held.map((chunk) => write(response, chunk)));
    for await (const chunk of chunks) {
      if (response.destroyed) return;
      await write(response, chunk);
    }
    response.end();
  } catch (err) {
    log.error({ err, executionId: results.job.executionId }, 'A response broke off');
    await write(response, Buffer.from(lastLine(err)));
    response.destroy();
  }
}

/** Frees the bytes once they have left, unless they lie in Node's pool. As garbage they cause frequent full collections. */
async function write(response: ServerResponse, chunk: Uint8Array): Promise<void> {
  const failure = await new Promise((resolve) => response.write(chunk, resolve));
  if (!failure && chunk.length === chunk.buffer.byteLength) (chunk.buffer as ArrayBuffer).transfer(0);
}

/** It is too late for a status, so the reason ends the text. */
function lastLine(error: unknown): string {
  const isForCallers = error instanceof Refusal || error instanceof HttpException;
  return `\nERROR, the response is incomplete: ${isForCallers ? error.message : "The service's log says why"}\n`;
}

async function* asCsv({ plan, partitions }: Results): AsyncGenerator<Uint8Array, void> {
  yield Buffer.from(csvOf([tableHeader(plan)]));
  for await (const { csv } of partitions) if (csv?.length) yield csv;
}

/** An `ExecutionResponse`. What sums up the partitions comes after them. */
async function* asJson({ plan, job, head, warnings, partitions }: Results): AsyncGenerator<Uint8Array, void> {
  const { executionId, planKey: processingPlanKey, profileKey } = job;
  const top = JSON.stringify({ executionId, processingPlanKey, profileKey, ...head });
  yield Buffer.from(`${top.slice(0, -1)},"partitionResults":{`);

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
    yield Buffer.from(`${separator}${JSON.stringify(partitionKey)}:`);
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
  yield Buffer.from(`},${bottom.slice(1)}`);
}
