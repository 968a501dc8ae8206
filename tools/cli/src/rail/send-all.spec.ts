import { setImmediate as tick } from 'node:timers/promises';
import { Refusal } from './gateway-client';
import type { Notification } from './read-notifications';
import { type Outcome, sendAll } from './send-all';

const CONFIRMATION = { confirmationId: 'c', receivedAt: '2026-05-04T06:00:00.000Z' };

async function send(trains: string[], notify) {
  const rows = trains.map((trainNumber, row): Notification => ({
    row,
    operation: 'NotifyArrival',
    movement: { trainNumber, stationCode: String(row), actualTime: CONFIRMATION.receivedAt },
  }));
  const outcomes: Outcome[] = [];
  await sendAll(rows, { notify }, (outcome) => outcomes.push(outcome), [0, 0]);
  return outcomes;
}

it("keeps a train's rows in order, while other trains overtake it", async () => {
  const outcomes = await send(['A', 'A', 'B'], async (_, { stationCode }) => {
    if (stationCode === '0') await tick();
    return CONFIRMATION;
  });

  expect(outcomes.map(({ row }) => row)).toEqual([2, 0, 1]);
});

it('retries after a Server fault with the same messageId', async () => {
  const ids: string[] = [];

  const outcomes = await send(['A'], async (_, { messageId }) => {
    if (ids.push(messageId) < 3) throw new Error('Kafka is away');
    return CONFIRMATION;
  });

  expect(outcomes).toEqual([{ row: 0, ...CONFIRMATION }]);
  expect(ids).toEqual(Array(3).fill(expect.stringMatching(/:0$/)));
  expect(new Set(ids).size).toBe(1);
});

it('goes on after a refused row', async () => {
  const outcomes = await send(['A', 'A'], async (_, { stationCode }) => {
    if (stationCode === '0') throw new Refusal('INVALID_TIME', 'too far ahead');
    return CONFIRMATION;
  });

  expect(outcomes).toEqual([
    { row: 0, refused: 'too far ahead' },
    { row: 1, ...CONFIRMATION },
  ]);
});

it.each([new Error('down'), new Refusal('UNAUTHORIZED', 'down')])(
  'gives up when the gateway keeps failing',
  async (error) => {
    await expect(send(['A', 'A'], () => Promise.reject(error))).rejects.toThrow('row 0: down');
  },
);
