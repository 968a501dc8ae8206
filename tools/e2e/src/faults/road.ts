import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CanonicalEvent } from '@trimodal/events';
import { HOUR_MS } from '@trimodal/processing/time';
import { eventually } from '../kit/eventually';
import { ROOT } from '../kit/programs';
import { anInterval, APP, EXECUTIONS, RoadClient, SLIM, succeeded } from '../road/client';
import type { Input, Outcome } from './ledger';
import { attempt, INPUTS, isPoison, type Mode, placeOf, POISON, TopicTail } from './traffic';

const DRIVERS = 4;
const ACTIVITIES = ['DRIVE', 'WORK', 'DRIVE', 'BREAK_REST', 'AVAILABILITY'];
const START_MS = Date.parse('2020-05-04T00:00:00Z');
/** Asynchronous executions read what was stored before the round began, so that each has one right result. */
const EARLIER = { occurredFrom: '2020-04-01T00:00:00Z', occurredTo: '2020-05-01T00:00:00Z' };

interface Results {
  partitionResults: Record<string, { result: { totals: object } }>;
}

function activity(index: number, seed: number, startMs = START_MS): CanonicalEvent[] {
  const fromMs = startMs + index * HOUR_MS;
  const [from, to] = [fromMs, fromMs + (1 + ((index + seed) % 3)) * HOUR_MS].map((ms) =>
    new Date(ms).toISOString(),
  );
  return anInterval(ACTIVITIES[index % ACTIVITIES.length], from, to, {
    driverKey: `12:0000000000000${index % DRIVERS}`,
  });
}

function totalsOf({ partitionResults }: Results): string[] {
  return Object.entries(partitionResults).map(
    ([key, { result }]) => `${key} ${JSON.stringify(result.totals)}`,
  );
}

/** Events by REST and by Kafka, files, and asynchronous executions. */
export const road: Mode = {
  apps: [APP],

  async begin(hub, { round, seed }) {
    const { box } = hub;
    const { runtimeEvents, runtimeResults } = box.config.topics;
    const [input, announced] = await Promise.all(
      [runtimeEvents, runtimeResults].map((topic) => TopicTail.mark(hub, topic)),
    );
    const tenantKey = `round-${round}`;
    const fileTenant = `${tenantKey}-files`;
    const client = (): RoadClient => new RoadClient(hub.pick(APP)!, tenantKey);
    const byRest =
      (call: (client: RoadClient) => Promise<unknown>, tenant = tenantKey) =>
      (): Promise<Outcome> =>
        attempt(hub, APP, (app) => call(new RoadClient(app, tenant)).then(() => true));
    const compute = async (period: object): Promise<string[]> =>
      totalsOf(succeeded(await client().execute(period, { parameters: SLIM })).body as Results);

    const events = Array.from({ length: 3 * DRIVERS }, (_, index) =>
      activity(index, seed, Date.parse(EARLIER.occurredFrom)),
    );
    await eventually(async () => succeeded(await client().send(events.flat())));
    const earlierTotals = await eventually(() => compute(EARLIER));
    const executions: string[] = [];
    const files = ['driver-card.ddd', 'vehicle-unit.ddd'];

    const startExecution = async (rest: RoadClient): Promise<void> => {
      const answer = succeeded(
        await rest.execute(EARLIER, { parameters: SLIM }, { prefer: 'respond-async' }),
      );
      executions.push((answer.body as { executionId: string }).executionId);
    };
    const sender = (index: number): Input['send'] => {
      if (index % 10 === 5) return byRest(startExecution);
      if (index % 50 === 49) {
        const name = files[((index - 49) / 50) % files.length];
        return byRest(
          (rest) => rest.import({ [name]: readFileSync(join(ROOT, 'examples', name)) }),
          fileTenant,
        );
      }
      const interval = activity(index, seed);
      events.push(interval);
      if (index % 3 > 0) return byRest(async (rest) => succeeded(await rest.send(interval)));
      const records = interval.map((event) => ({
        topic: input.topic,
        key: event.driverKey,
        value: JSON.stringify({ tenantKey, ...event }),
      }));
      return () => box.kafka.send(records).then(() => 'acknowledged');
    };

    const resultsOf = (executionId: string): Promise<Results> =>
      eventually(async () => {
        const answer = await client().get(`${EXECUTIONS}/${executionId}`);
        if (answer.status !== 200)
          throw new Error(`An execution has not ended: ${JSON.stringify(answer.body)}`);
        return answer.body as Results;
      });

    return {
      inputs: Array.from({ length: INPUTS }, (_, index) => ({ id: `road ${index}`, send: sender(index) })),

      poison() {
        const withNul = { tenantKey, ...activity(0, seed)[0], driverKey: '12:\0' };
        const values = [Buffer.from([0xff, 0]), '{"tenantKey":', '{}', JSON.stringify(withNul)];
        return box.kafka.send(values.map((value) => ({ topic: input.topic, key: POISON, value })));
      },

      async drain() {
        for (const executionId of executions) await resultsOf(executionId);
        // Offsets are committed once records are stored, and tasks once they are announced.
        await hub.caughtUp(`${APP}.events`, runtimeEvents);
        await hub.caughtUp(`${APP}.tasks`, box.config.topics.runtimeTasks);
      },

      async check(audit) {
        const rows = await box.sql<{ interval: string }>(
          `SELECT concat_ws(' ', owner_key, opening_ms, closing_ms) AS interval FROM road.records WHERE tenant_key = $1`,
          [tenantKey],
        );
        audit.exactly(
          'road.records',
          events.map(
            ([start, end]) =>
              `${start.driverKey} ${Date.parse(start.occurredAt)} ${Date.parse(end.occurredAt)}`,
          ),
          rows.map(({ interval }) => interval),
        );
        audit.exactly(
          'road.rejected_records',
          (await input.read()).filter(isPoison).map(placeOf),
          await input.rejectedIn('road'),
        );

        for (const id of executions)
          audit.exactly(`execution ${id}`, earlierTotals, totalsOf(await resultsOf(id)));
        const announcements =
          await announced.values<Record<'executionId' | 'partitionKey' | 'status', string>>();
        audit.atLeastOnce(
          'runtime.results',
          executions.flatMap((id) => earlierTotals.map((line) => `${id} ${line.split(' ')[0]} COMPLETED`)),
          // An execution whose 202 was lost runs too, under an id that nobody learnt.
          announcements
            .filter(({ executionId }) => executions.includes(executionId))
            .map(({ executionId, partitionKey, status }) => `${executionId} ${partitionKey} ${status}`),
        );
      },

      async finalState() {
        const fromFiles = await box.sql<{ line: string }>(
          `SELECT concat_ws(' ', owner_key, event_domain, count(*), sum(last_ms - first_ms)) AS line
           FROM road.records WHERE tenant_key = $1 GROUP BY owner_key, event_domain`,
          [fileTenant],
        );
        const totals = await compute({
          occurredFrom: EARLIER.occurredFrom,
          occurredTo: '2020-06-01T00:00:00Z',
        });
        return [...totals, ...fromFiles.map(({ line }) => line)];
      },
    };
  },
};
