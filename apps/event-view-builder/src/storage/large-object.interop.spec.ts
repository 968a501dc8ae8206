import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { GetObjectCommand } from '@aws-sdk/client-s3';
import { useSandbox } from '@trimodal/testing/live';
import { createS3Client } from './s3-client';
import { S3Store } from './s3-store';

const box = useSandbox();

it('writes an object over 5 GB, and appends to it', async () => {
  const s3 = createS3Client(box.config.s3);
  const { bucket } = box.config.s3;
  const store = new S3Store(s3, bucket);
  const [large, small] = [join(box.dir, 'large'), join(box.dir, 'small')];
  const bytes = 5 * 1024 ** 3 + 1;
  writeFileSync(large, 'first');
  truncateSync(large, bytes);
  writeFileSync(small, 'last');
  const read = async (Range) =>
    text((await s3.send(new GetObjectCommand({ Bucket: bucket, Key: 'k', Range }))).Body);
  await store.prepare();

  const base = await store.append('k', undefined, { path: large, start: 0, end: bytes }, {});
  await store.append('k', base, { path: small, start: 0, end: 4 }, {});

  expect((await store.head('k')).bytes).toBe(bytes + 4);
  expect([await read('bytes=0-4'), await read('bytes=-5')]).toEqual(['first', '\0last']);
}, 900_000);
