import type { TrainState } from '@trimodal/schemas/train-info.generated';

/** What one event says about a train. */
export interface Movement {
  eventId: string;
  trainNumber: string;
  status: TrainState;
  stationCode: string;
  stationName?: string;
  scheduledTime?: string;
  actualTime: string;
  platform?: string;
  updatedAt: string;
}

/**
 * The movements of a batch that are to be stored, in the order of their notification. An event counts the
 * first time that its id is seen, so a delayed retry cannot undo a correction.
 */
export function movementsToStore(batch: Movement[], unseenIds: Iterable<string>): Movement[] {
  const unseen = new Set(unseenIds);
  const bySlot = new Map<string, Movement>();
  for (const movement of batch) {
    if (!unseen.delete(movement.eventId)) continue;
    const slot = JSON.stringify([movement.trainNumber, slotOf(movement)]);
    bySlot.delete(slot);
    bySlot.set(slot, movement);
  }
  return [...bySlot.values()];
}

/**
 * Of a train's movements with the same slot, the later corrects the earlier. Without a scheduled time
 * nothing tells a correction from the train's next call, so only a plain repetition shares the slot.
 */
export function slotOf({ status, stationCode, scheduledTime, actualTime }: Movement): string {
  return `${scheduledTime ?? `~${actualTime}`} ${status} ${stationCode}`;
}

/**
 * Which of the movements that share a train's latest `actualTime` is its status: the last one notified,
 * except that a departure from a station follows the arrival there.
 */
export function breakTie<T extends Pick<Movement, 'status' | 'stationCode'>>(inNotifiedOrder: T[]): T {
  const left = new Set(inNotifiedOrder.filter(isDeparture).map(({ stationCode }) => stationCode));
  return inNotifiedOrder.findLast((movement) => isDeparture(movement) || !left.has(movement.stationCode))!;
}

function isDeparture({ status }: Pick<Movement, 'status'>): boolean {
  return status === 'DEPARTED';
}
