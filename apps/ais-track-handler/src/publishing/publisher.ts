import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Config } from '@trimodal/config';
import { type KafkaClient, MAX_RECORD_BYTES, type OutgoingRecord } from '@trimodal/kafka';
import { Arena } from './arena';
import { type Output, recordsOf } from './records';

/** A reception's records are a hundred times its size, so they are made and sent a part at a time. */
const BYTES_PER_SEND = 2_400_000;
/** Rejections and alerts take no room in an arena. */
const RECORDS_PER_SEND = 5000;

/** Short enough to give up within the time for a shutdown. The outbox keeps the entry, and it is sent again. */
const SEND_TIMEOUT_MS = 20_000;

/** Makes one send's records while the send before is on its way. The two take turns with two arenas. */
export class Publisher {
  private spareArenas?: Arena[];

  constructor(
    private readonly kafka: KafkaClient,
    private readonly topics: Config['topics'],
  ) {}

  async publish(outputs: AsyncIterable<Output>): Promise<void> {
    // After a failure the sender may still hold the records, so the arenas are put back only after a success.
    const arenas = this.spareArenas ?? [0, 1].map(() => new Arena(BYTES_PER_SEND + 2 * MAX_RECORD_BYTES));
    this.spareArenas = undefined;
    let records: OutgoingRecord[] = [];
    let sending = Promise.resolve();
    const send = async (): Promise<void> => {
      await sending;
      sending = this.kafka.send(records, SEND_TIMEOUT_MS);
      records = [];
      arenas.reverse()[0].clear();
      // The request sets off at the end of this turn of the event loop.
      await Promise.race([sending, nextTurn()]);
    };

    for await (const output of outputs) {
      for (const record of recordsOf(output, this.topics, (...parts) => arenas[0].join(...parts))) {
        records.push(record);
        if (arenas[0].used >= BYTES_PER_SEND || records.length >= RECORDS_PER_SEND) await send();
      }
    }
    await send();
    await sending;
    this.spareArenas = arenas;
  }
}
