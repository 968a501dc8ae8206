// Keeps a copy of every AIS track, and prints each change as a line of JSON.
// Usage: node subscriber.mjs [--brokers HOST:PORT,…] [--topic NAME] [--api URL] [--key API_KEY]
import { randomUUID } from 'node:crypto';
import { parseArgs } from 'node:util';
import { Kafka, logLevel } from 'kafkajs';

const { values: options } = parseArgs({
  options: {
    brokers: { type: 'string', default: '127.0.0.1:9092' },
    topic: { type: 'string', default: 'AISMESSAGE_TOPIC' },
    api: { type: 'string', default: 'http://127.0.0.1:8082' },
    key: { type: 'string' },
  },
});
const { topic } = options;
const tracks = new Map();

/** Records repeat, and come out of order with each other and with the REST pages. The highest version is right. */
function keep(track) {
  if (track.version <= (tracks.get(track.mmsi)?.version ?? 0)) return;
  tracks.set(track.mmsi, track);
  console.log(JSON.stringify(track));
}

// 1. Subscribe from the topic's present end. The copy lives in memory, so each run has a group of its own.
const kafka = new Kafka({ brokers: options.brokers.split(','), logLevel: logLevel.NOTHING });
const groupId = `ais-subscriber-${randomUUID()}`;
const admin = kafka.admin();
await admin.connect();
const ends = await admin.fetchTopicOffsets(topic);
await admin.disconnect();

const consumer = kafka.consumer({ groupId });
consumer.on(consumer.events.CRASH, ({ payload }) => {
  if (payload.restart) return;
  console.error(payload.error.message);
  process.exit(1);
});
await consumer.connect();
await consumer.subscribe({ topics: [topic] });
await consumer.run({
  async eachMessage({ message }) {
    if (String(message.headers.type) === 'AIS_TRACK') keep(JSON.parse(message.value).track);
  },
});
for (const { partition, offset } of ends) consumer.seek({ topic, partition, offset });

// 2. Then page through the tracks. Whatever changes meanwhile also comes from Kafka.
let cursor;
do {
  const response = await fetch(`${options.api}/api/ais/tracks${cursor ? `?cursor=${cursor}` : ''}`, {
    headers: options.key ? { authorization: `Bearer ${options.key}` } : {},
  });
  if (!response.ok) throw new Error(`The hub answered ${response.status}: ${await response.text()}`);
  const page = await response.json();
  page.items.forEach(keep);
  cursor = page.next;
} while (cursor);
console.error(`In step with ${tracks.size} tracks; following ${topic}.`);
