import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GetObjectCommand, ListObjectsV2Command, S3Client } from '@aws-sdk/client-s3';
import { condaEnvironment, runTool } from '@trimodal/cli/stack';
import { useSandbox } from '@trimodal/testing/live';

const box = useSandbox();

/** DuckDB fetches its S3 extension from the internet, so it reads a copy of the tree. */
async function copyBucket() {
  const { endpoint, region, bucket: Bucket, accessKeyId, secretAccessKey } = box.config.s3;
  const s3 = new S3Client({
    endpoint,
    region,
    forcePathStyle: true,
    credentials: { accessKeyId, secretAccessKey },
  });
  for (const { Key } of (await s3.send(new ListObjectsV2Command({ Bucket }))).Contents) {
    const { Body } = await s3.send(new GetObjectCommand({ Bucket, Key }));
    mkdirSync(dirname(join(box.dir, Key)), { recursive: true });
    writeFileSync(join(box.dir, Key), await Body.transformToByteArray());
  }
  s3.destroy();
}

it('DuckDB reads the archive with hive partitioning', async () => {
  const duckdb = join(await condaEnvironment('duckdb', ['duckdb-cli']), 'bin', 'duckdb');
  const topic = box.config.topics.runtimeEvents.name;
  const app = await box.start('event-view-builder', { views: { topics: [{ topic }] } });
  const times = ['2026-05-04T06:10:00Z', '2026-05-04T08:50:00+02:00', '2026-05-05T23:00:00Z'];
  await box.kafka.send(
    times.map((occurredAt) => ({ topic, value: JSON.stringify({ occurredAt, km: 10 }, null, 2) })),
  );
  await app.json('/api/flush', {});
  await copyBucket();

  const sql = `SELECT date, hour::int AS hour, sum(event.km)::int AS km
    FROM read_json('${join(box.dir, topic)}/*/*/*.jsonl', hive_partitioning = true) GROUP BY ALL ORDER BY ALL`;

  expect(JSON.parse(await runTool(duckdb, ['-json', '-c', sql]))).toEqual([
    { date: '2026-05-04', hour: 6, km: 20 },
    { date: '2026-05-05', hour: 23, km: 10 },
  ]);
}, 600_000);
