import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '@trimodal/processing';
import type { Confirmation } from '@trimodal/schemas/train-info.generated';
import { type GatewayClient, Refusal } from './gateway-client';
import type { Notification } from './read-notifications';

const CONNECTIONS = 32;
/** Long enough for a restarted gateway or a new partition leader. */
const RETRY_DELAYS_MS = [250, 1000, 4000, 8000];
/** Refusals that are about one row. Any other, such as a wrong key, would meet every row. */
const ROW_FAULTS = ['SCHEMA_VIOLATION', 'INVALID_TIME'];

export type Outcome = ({ row: number } & Confirmation) | { row: number; refused: string };

/**
 * Sends trains side by side, and each train's rows in the file's order, because a later row may correct an
 * earlier one. It gives up, and throws, when the gateway keeps failing.
 */
export async function sendAll(
  notifications: Notification[],
  gateway: Pick<GatewayClient, 'notify'>,
  report: (outcome: Outcome) => void,
  retryDelaysMs = RETRY_DELAYS_MS,
): Promise<void> {
  const run = randomUUID();
  let failure: Error | undefined;

  async function send({ row, operation, movement }: Notification): Promise<Outcome> {
    // With a messageId, a retry gets the confirmation of the attempt whose answer was lost.
    const request = { ...movement, messageId: movement.messageId ?? `${run}:${row}` };
    for (let attempt = 0; ; attempt++) {
      try {
        return { row, ...(await gateway.notify(operation, request)) };
      } catch (cause) {
        if (cause instanceof Refusal && ROW_FAULTS.includes(cause.code))
          return { row, refused: cause.message };
        if (cause instanceof Refusal || attempt === retryDelaysMs.length) {
          throw new Error(`row ${row}: ${(cause as Error).message}`, { cause });
        }
        await sleep(retryDelaysMs[attempt]);
      }
    }
  }

  // The connections share one iterator, so each takes the next train that is left.
  const trains = groupBy(notifications, ({ movement }) => movement.trainNumber.replace(/\s+/g, ' ')).values();
  async function connection(): Promise<void> {
    for (const rows of trains) {
      for (const notification of rows) {
        if (failure) return;
        await send(notification).then(report, (error: Error) => (failure ??= error));
      }
    }
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  if (failure) throw failure;
}
