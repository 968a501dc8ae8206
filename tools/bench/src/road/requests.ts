import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { Worker } from 'node:worker_threads';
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

/** It has a thread of its own, or it would also time this one's collections of the answers' garbage. */
const POLLER = `
  const { parentPort, workerData } = require('node:worker_threads');
  (function ask() {
    const askedAt = performance.now();
    require('node:http').get(workerData, (response) => response.resume().on('end', () => {
      parentPort.postMessage(performance.now() - askedAt);
      setTimeout(ask, 20);
    }));
  })();`;

/** The 99th percentile of `/status`, in milliseconds, while `work` goes on. */
export async function statusLatencyDuring(url: string, work: () => Promise<unknown>): Promise<number> {
  const poller = new Worker(POLLER, { eval: true, workerData: `${url}/status` });
  // The first request also loads the client.
  await once(poller, 'message');
  const latenciesMs: number[] = [];
  poller.on('message', (ms: number) => latenciesMs.push(ms));
  await work().finally(() => poller.terminate());
  return percentile(latenciesMs, 99);
}
