import { setImmediate as nextTurn } from 'node:timers/promises';
import { parseConfig } from '@trimodal/config';
import { Outbox } from './outbox';

it('publishes a backlog in order, and leaves no queue of flushes that would grow with it', async () => {
  const [rows, sent] = [new Set(), []];
  let lookUps = 0;
  const database = {
    async query({ name }, [ids]) {
      await nextTurn();
      if (name === 'delete entries') return ids.forEach((id) => rows.delete(id));
      lookUps++;
      return [...rows].map((id) => ({ id }));
    },
  };
  const kafka = {
    send: (records) => nextTurn(sent.push(...records.map(({ value }) => JSON.parse(value).id))),
  };
  const outbox = new Outbox(database, kafka, parseConfig());
  const ids = Array.from({ length: 300 }, (_, id) => String(id));

  for (const id of ids) {
    rows.add(id);
    await outbox.flushBehind([{ id, output: { lost: [{ type: 'TRACK_LOST', id, mmsi: 219004321 }] } }]);
  }
  lookUps = 0;
  await outbox.idle();

  expect(sent).toEqual(ids);
  expect(lookUps).toBeLessThanOrEqual(2);
});
