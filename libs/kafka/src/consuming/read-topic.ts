import { randomUUID } from 'node:crypto';
import type { KafkaClient } from '../kafka-client';
import type { Batch, LoosePosition } from '../records';

export interface ReadOptions {
  topic: string;
  /** Otherwise only records that arrive after the call are read. */
  fromBeginning?: boolean;
  /** Or read on from these offsets, by partition. */
  from?: ReadonlyMap<number, number>;
  /** Stop at the end that the topic had at the call. */
  untilEnd?: boolean;
  signal?: AbortSignal;
  /** Called when the starting point is fixed: no record sent after it is missed. */
  onStart?(): void;
}

/** Reads every partition of a topic, in a group of its own that commits nothing and so leaves nothing behind. */
export async function readTopic(
  client: KafkaClient,
  options: ReadOptions,
  onBatch: (batch: Batch) => void | Promise<void>,
): Promise<void> {
  const { topic, fromBeginning, from, untilEnd, signal } = options;
  const extents = await client.offsets.extents(topic);
  options.onStart?.();
  const unfinished = new Map(
    extents
      .filter(({ partition, start, end }) => (fromBeginning ? start : (from?.get(partition) ?? end)) < end)
      .map(({ partition, end }) => [partition, end]),
  );
  if (signal?.aborted || (untilEnd && unfinished.size === 0)) return;

  // Kept here so that a rejoin after an outage goes on where it was.
  const positions = new Map<number, LoosePosition>(
    fromBeginning
      ? []
      : extents.map(({ partition, end }) => [partition, { nextOffset: from?.get(partition) ?? end }]),
  );
  let finish = (): void => undefined;
  const finished = new Promise<void>((resolve) => (finish = resolve));
  signal?.addEventListener('abort', finish, { once: true });

  const member = client.consume(
    {
      group: `trimodal-reader-${randomUUID()}`,
      topics: [topic],
      manualCommit: true,
      maxWaitMs: untilEnd ? 50 : undefined,
      storedPosition: ({ partition }) => Promise.resolve(positions.get(partition)),
    },
    async (batch) => {
      const end = untilEnd ? (unfinished.get(batch.partition) ?? 0) : Infinity;
      await onBatch({ ...batch, records: batch.records.filter(({ offset }) => offset < end) });
      positions.set(batch.partition, batch.end);
      if (batch.end.nextOffset >= end && unfinished.delete(batch.partition) && unfinished.size === 0)
        finish();
    },
  );
  await Promise.race([finished, member.finished]);
  await member.stop();
}
