// Slow, because PostgreSQL has to move 400 MB.
import { encodeMessage } from '@trimodal/ais/generate';
import { useSandbox } from '@trimodal/testing/live';
import { drained } from './hub';

const box = useSandbox({ sea: { publishedHistory: 'all' } });

it('sets a record aside whose tracks hold over 400 MB, and goes on with the next', async () => {
  const report = (mmsi) => ({
    topic: box.config.topics.nmea.name,
    key: 'pier',
    value: encodeMessage({ messageType: 1, mmsi }).join('\n'),
  });
  const app = await box.start('ais-track-handler');
  await box.kafka.send([report(244000001)]);
  await drained(box);
  // One track stands in for the 2,000 that it would take.
  await box.sql("UPDATE sea.tracks SET recent = repeat('x', 400000001)");

  await box.kafka.send([report(244000001), report(244000002)]);
  await drained(box);

  expect(await box.sql('SELECT reason FROM sea.rejected_records')).toEqual([
    { reason: expect.stringContaining('lower sea.publishedHistory') },
  ]);
  expect((await app.json('/api/ais/tracks?limit=9')).items.map(({ version }) => version)).toEqual([1, 1]);
}, 300_000);
