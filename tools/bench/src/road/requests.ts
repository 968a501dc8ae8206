import { get, type IncomingMessage, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { EXECUTIONS, SLIM } from '@trimodal/testing/road';
import { percentile } from '../harness';

/** The chunks of a slim working-time execution's answer. They are put together only once the clock has stopped. */
export async function executeSlim(url: string, selection: object): Promise<Buffer[]> {
  const body = {
    processingPlanKey: 'driver-working-time-v1',
    sourceSelection: { tenantKey: 'default', ...selection },
    parameters: SLIM,
  };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const options = { method: 'POST', headers: { 'content-type': 'application/json' } };
    request(`${url}/api/eventhub${EXECUTIONS}`, options, resolve)
      .on('error', reject)
      .end(JSON.stringify(body));
  });
  if (response.statusCode !== 200) throw new Error(`The execution answered ${response.statusCode}`);
  return (await response.toArray()) as Buffer[];
}

/** The 99th percentile of `/status`, in milliseconds, while `work` goes on. */
export async function statusLatencyDuring(url: string, work: Promise<unknown>): Promise<number> {
  const latenciesMs: number[] = [];
  let isWorking = true;
  const poll = async (): Promise<void> => {
    while (isWorking) {
      const askedAt = performance.now();
      await new Promise((resolve) =>
        get(`${url}/status`, (response) => response.resume().on('end', resolve)),
      );
      latenciesMs.push(performance.now() - askedAt);
      await sleep(20);
    }
  };
  await Promise.all([poll(), work.finally(() => (isWorking = false))]);
  return percentile(latenciesMs, 99);
}
