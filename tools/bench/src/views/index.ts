import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import { DeleteObjectCommand, GetObjectCommand, paginateListObjectsV2, S3Client } from '@aws-sdk/client-s3';
import { jdkTool, mavenClassPath, runTool, startServices } from '@trimodal/cli/stack';
import { HOUR_MS } from '@trimodal/processing/time';
import { eventually, ROOT } from '@trimodal/testing';
import { Sandbox } from '@trimodal/testing/live';
import { type Benchmark, compare, type Cost, measureServer, type Sample } from '../harness';
import { fillBacklog } from './backlog';

const CAMEL_DIR = join(ROOT, 'tools/bench/src/views/camel');

/** Each run starts a process, which works off the whole backlog into a new bucket. Start-up counts for both. */
type Sink = (box: Sandbox, run: string) => Promise<Cost>;

const ours: Sink = async (box, run) => {
  const settings = { kafka: { groupPrefix: run }, s3: { bucket: run } };
  const app = box.launch('event-view-builder', settings);
  const cost = await measureServer(app.pid, async () => {
    await app.listening();
    await app.logged('Ready');
    await app.json('/api/flush', {});
  });
  await app.stop();
  return cost;
};

const camel: Sink = async (box, run) => {
  const { kafka, topics, s3 } = box.config;
  const topic = topics.trainEvents.name;
  const jars = await mavenClassPath('camel', join(CAMEL_DIR, 'pom.xml'));
  await runTool(await jdkTool('javac'), [
    '-proc:none',
    '-cp',
    jars,
    '-d',
    box.dir,
    join(CAMEL_DIR, 'CamelSink.java'),
  ]);
  const args = [kafka.brokers[0], topic, run, s3.endpoint, run, s3.accessKeyId!, s3.secretAccessKey!];
  const options = ['-XX:+UseParallelGC', '-Xmx2g', '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn'];
  const child = spawn(
    await jdkTool('java'),
    [...options, '-cp', jars + delimiter + box.dir, 'CamelSink', ...args],
    {
      stdio: 'inherit',
    },
  );
  const exited = once(child, 'exit');
  try {
    return await measureServer(child.pid!, () =>
      eventually(async () => {
        const partitions = await box.kafka.offsets.progress(run, topic);
        assert(child.exitCode !== null || partitions.every(({ next, end }) => next === end));
      }, HOUR_MS),
    );
  } finally {
    child.kill('SIGKILL');
    await exited;
  }
};

/** Counts a bucket's lines, and empties it to spare the disk. */
async function takeLines({ config: { s3 } }: Sandbox, Bucket: string): Promise<number> {
  const credentials = { accessKeyId: s3.accessKeyId!, secretAccessKey: s3.secretAccessKey! };
  const client = new S3Client({
    endpoint: s3.endpoint,
    region: s3.region,
    forcePathStyle: true,
    credentials,
  });
  let lines = 0;
  for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket })) {
    for (const { Key } of Contents) {
      const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }));
      for await (const chunk of Body as AsyncIterable<Buffer>) {
        for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
      }
      await client.send(new DeleteObjectCommand({ Bucket, Key }));
    }
  }
  client.destroy();
  return lines;
}

export const benchmark: Benchmark = async (options) => {
  const services = await startServices();
  try {
    const box = await new Sandbox({}, services.settings).open();
    const topic = await box.createTopic(box.config.topics.trainEvents.name);
    let filled = 0;
    for (const items of [1e6, 1e7].map((size) => size * options.scale)) {
      await fillBacklog(box.kafka, topic, items - filled);
      filled = items;
      const checked = (sink: Sink) => async (): Promise<Sample> => {
        const run = randomUUID();
        const cost = await sink(box, run);
        assert.equal(await takeLines(box, run), items);
        return { items, ...cost };
      };
      const job = `View builder: a backlog of ${items.toLocaleString('en')} events, through to the commit`;
      const rivals = { 'Apache Camel': checked(camel) };
      await compare({ job, unit: 'events', by: 'cpu', target: 2, ours: checked(ours), rivals }, options);
    }
    await box.close();
  } finally {
    await services.dispose();
  }
};
