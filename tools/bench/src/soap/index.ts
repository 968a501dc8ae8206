import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectOk, freePort, jdkTool, Program, type ProgramSpec, startServices } from '@trimodal/cli/stack';
import { NODE_FLAGS } from '@trimodal/config';
import type { TrainEvent } from '@trimodal/events';
import { readTopic } from '@trimodal/kafka';
import { eventually, ROOT } from '@trimodal/testing';
import { compileWithCxf, SERVICE_PATH } from '@trimodal/testing/gateway';
import { type RunningApp, Sandbox } from '@trimodal/testing/live';
import { type Benchmark, compare, measureServer, type Options, percentile, type Sample } from '../harness';
import { type Load, sendLoad } from './load';

/** Requests in one run, by the number of connections. */
const RUNS = [
  { connections: 64, requests: 15_000 },
  { connections: 1, requests: 4000 },
];
/** The JVM's compiler takes far longer to finish than V8's. Code that runs once for each write to Kafka needs requests that come alone. */
const WARM_UP_REQUESTS = { v8: 40_000, jvm: 200_000, alone: 10_000 };

const CXF = 'Apache CXF';

type Command = Pick<ProgramSpec, 'name' | 'command' | 'args' | 'env'>;

interface Server {
  url: string;
  pid: number;
  /** Each server has a sandbox, and so a topic, of its own. */
  box: Sandbox;
  /** Waits for what the server still does after it has answered. */
  settle?: () => Promise<unknown>;
}

export const benchmark: Benchmark = async (options) => {
  const services = await startServices();
  const boxes = [0, 1, 2, 3].map(() => new Sandbox({}, services.settings));
  const programs: Program[] = [];
  const launch = async (box: Sandbox, prepare: typeof prepareCxf): Promise<Server> => {
    const { trainEvents } = box.config.topics;
    await box.createTopic(trainEvents.name, trainEvents.partitions);
    const url = `http://127.0.0.1:${await freePort()}`;
    const program = new Program({
      ...(await prepare(box, url)),
      log: join(box.dir, 'server.log'),
      expectReady: () => expectOk(`${url}${SERVICE_PATH}?wsdl`),
    });
    programs.push(program);
    await program.start();
    return { url, pid: program.pid!, box };
  };
  try {
    await Promise.all(boxes.map((box) => box.open()));
    await measure(options, await startGateway(boxes[0], false), {
      [CXF]: await launch(boxes[1], prepareCxf),
      'Trimodal with its status projection': await startGateway(boxes[2], true),
      'Fastify and Kafka alone': await launch(boxes[3], prepareFloor),
    });
  } finally {
    await Promise.all(programs.map((program) => program.kill()));
    await Promise.allSettled(boxes.map((box) => box.close()));
    await services.dispose();
  }
};

async function measure(options: Options, ours: Server, rivals: Record<string, Server>): Promise<void> {
  for (const server of [ours, ...Object.values(rivals)]) {
    await sendLoad(server.url, 64, WARM_UP_REQUESTS[server === rivals[CXF] ? 'jvm' : 'v8'] * options.scale);
    await sendLoad(server.url, 1, WARM_UP_REQUESTS.alone * options.scale);
    await server.settle?.();
  }
  for (const { connections, requests } of RUNS) {
    const sampler = (server: Server) => () =>
      sample(server, connections, Math.ceil(requests * options.scale));
    await compare(
      {
        job: `SOAP notifications, validated and in Kafka (acks=all, flushed), on ${connections} connection(s)`,
        unit: 'requests',
        by: 'cpu',
        target: 2,
        ours: sampler(ours),
        rivals: Object.fromEntries(Object.entries(rivals).map(([name, server]) => [name, sampler(server)])),
      },
      options,
    );
  }
}

async function sample(
  { url, pid, box, settle }: Server,
  connections: number,
  items: number,
): Promise<Sample> {
  let load!: Load;
  const cost = await measureServer(pid, async () => {
    load = await sendLoad(url, connections, items);
    await settle?.();
  });
  await checkStored(box, load.confirmationIds, items);
  return { items, ...cost, extra: { 'p99 ms': percentile(load.latenciesMs, 99) } };
}

/** Checks that every confirmation is a whole event in Kafka, and clears the topic for the next run. */
async function checkStored(
  { kafka, config }: Sandbox,
  confirmationIds: string[],
  expected: number,
): Promise<void> {
  const topic = config.topics.trainEvents.name;
  const missing = new Set(confirmationIds);
  if (missing.size !== expected) throw new Error(`${expected} requests got ${missing.size} confirmations`);
  await readTopic(kafka, { topic, fromBeginning: true, untilEnd: true }, ({ records }) => {
    for (const { value } of records) {
      const event = JSON.parse(String(value)) as TrainEvent;
      const { delayMinutes } = event.eventType === 'ARRIVAL' ? event.arrival : event.departure;
      if (delayMinutes !== undefined) missing.delete(event.eventId);
    }
  });
  if (missing.size > 0) throw new Error(`${missing.size} confirmed notifications are not in ${topic}`);

  const partitions = (await kafka.offsets.extents(topic)).map(({ partition, end }) => ({
    partition,
    offset: String(end),
  }));
  await kafka.administer((admin) => admin.deleteTopicRecords({ topic, partitions }));
}

async function startGateway(box: Sandbox, projection: boolean): Promise<Server> {
  const app = await box.start('train-soap-gateway', { rail: { projection } });
  return { url: app.url, pid: app.pid, box, settle: projection ? () => caughtUp(app) : undefined };
}

/** Any read waits for the projection. */
function caughtUp(app: RunningApp): Promise<unknown> {
  return eventually(() => app.json('/api/trains?limit=1'), 600_000);
}

async function prepareCxf(box: Sandbox, url: string): Promise<Command> {
  const wsdl = join(box.dir, 'train-info.wsdl');
  copyFileSync(join(ROOT, 'schemas', 'train-info.wsdl'), wsdl);
  const classPath = await compileWithCxf(join(ROOT, 'tools/bench/src/soap/CxfGateway.java'), wsdl, box.dir);
  const { kafka, topics } = box.config;
  const own = [url + SERVICE_PATH, kafka.brokers.join(), topics.trainEvents.name];
  // The collector that the JDK's tuning guide gives for throughput.
  const args = ['-XX:+UseParallelGC', '-cp', classPath, 'CxfGateway', ...own];
  return { name: CXF, command: await jdkTool('java'), args };
}

function prepareFloor(box: Sandbox, url: string): Promise<Command> {
  return Promise.resolve({
    name: 'The floor',
    command: process.execPath,
    args: [...NODE_FLAGS, join(ROOT, 'dist/bench/floor.worker.js')],
    env: box.environment({ rail: { port: new URL(url).port } }),
  });
}
