import { Controller } from '@nestjs/common';
import { Payload } from '@nestjs/microservices';
import { Config } from '@trimodal/config';
import { BatchStore } from '@trimodal/database';
import type { CanonicalEvent, RuntimeEvent } from '@trimodal/events';
import type { Batch, Subscription } from '@trimodal/kafka';
import { type BatchConsumer, OnBatch } from '@trimodal/service';
import { isObject, parseOrNothing } from '../requests/json';
import { A_TENANT_KEY, TENANT_KEY } from '../requests/keys';
import { readEvent } from './read-event';
import type { Arrival } from './record-batch';
import { storeEvents } from './store-events';

/** The value of a record on `runtime.events`. */
export interface TenantEvent extends CanonicalEvent {
  tenantKey: string;
}

@Controller()
export class EventsConsumer implements BatchConsumer {
  constructor(
    private readonly config: Config,
    private readonly batches: BatchStore,
  ) {}

  subscription(): Subscription {
    return {
      group: 'runtime-processing-api.events',
      topics: [this.config.topics.runtimeEvents.name],
      // One partition's events are checked while PostgreSQL writes another's.
      concurrency: 3,
      storedPosition: (partition) => this.batches.position(partition),
    };
  }

  @OnBatch()
  async handle(@Payload() batch: Batch): Promise<void> {
    await this.batches.store(batch, async (session, { records, reject }) => {
      const byTenant = new Map<string, Arrival[]>();
      for (const record of records) {
        const read = readValue(record.value);
        if ('reason' in read) {
          reject(record, read.reason);
          continue;
        }
        const arrivals = byTenant.get(read.tenantKey) ?? [];
        arrivals.push({ event: read.event, arrivedAtMs: record.appendedAtMs });
        byTenant.set(read.tenantKey, arrivals);
      }
      for (const tenantKey of [...byTenant.keys()].sort()) {
        await storeEvents(session, tenantKey, byTenant.get(tenantKey)!);
      }
    });
  }
}

function readValue(value: Buffer | null): { tenantKey: string; event: RuntimeEvent } | { reason: string } {
  const json = parseOrNothing(String(value));
  if (!isObject(json)) return { reason: 'the value must be a JSON object' };
  const { tenantKey, ...fields } = json;
  if (typeof tenantKey !== 'string' || !TENANT_KEY.test(tenantKey)) {
    return { reason: `tenantKey must be ${A_TENANT_KEY}` };
  }
  const { event, problems } = readEvent(fields);
  return event ? { tenantKey, event } : { reason: problems.slice(0, 20).join('; ') };
}
