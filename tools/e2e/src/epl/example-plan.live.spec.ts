import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, trimodal } from '@trimodal/testing';
import { useSandbox } from '@trimodal/testing/live';
import { anInterval, APP, DRIVER, RoadClient, succeeded } from '../road/client';

const plansDir = join(ROOT, 'examples', 'plans');

it("tries out the example's module on the command line", async () => {
  const input = readFileSync(join(plansDir, 'timeline.jsonl'));
  const args = ['epl', 'run', join(plansDir, 'long-drives.epl'), '--statement', 'longDrives'];

  expect((await trimodal(args, { input })).stdout).toBe(
    '{"startMs":0,"minutes":150,"followedBy":"BREAK_REST","followedForMinutes":45}\n',
  );
});

describe("the example's folder", () => {
  const sandbox = useSandbox({ road: { plansDir } });

  it('gives a plan that answers as JSON and as CSV', async () => {
    const client = new RoadClient(await sandbox.start(APP), 'default');
    succeeded(
      await client.send([
        ...anInterval('DRIVE', '2026-05-04T02:30:00Z', '2026-05-04T05:00:00Z'),
        ...anInterval('BREAK_REST', '2026-05-04T05:00:00Z', '2026-05-04T05:45:00Z'),
      ]),
    );
    const period = { occurredFrom: '2026-05-04T00:00:00Z', occurredTo: '2026-05-05T00:00:00Z' };
    const request = { processingPlanKey: 'night-driving-v1', parameters: { nightRate: 8 } };

    const json = succeeded(await client.execute(period, request));
    const csv = succeeded(await client.execute(period, request, { accept: 'text/csv' }));

    expect(json.body.partitionResults[DRIVER].result).toEqual({
      longDrives: [
        {
          startMs: Date.parse('2026-05-04T02:30:00Z'),
          minutes: 150,
          followedBy: 'BREAK_REST',
          followedForMinutes: 45,
        },
      ],
      nights: [{ date: '2026-05-04', hours: 2.5, bonus: 20 }],
    });
    expect(String(csv.body).trim().split(/\r?\n/)).toEqual([
      'partitionKey,date,hours,bonus',
      `${DRIVER},2026-05-04,2.5,20`,
    ]);
  });
});
