import assert from 'node:assert/strict';
import { generateTraffic } from '@trimodal/ais/generate';
import { HOUR_MS } from '@trimodal/processing';
import { eventually } from '@trimodal/testing';
import { drained, follow } from '@trimodal/testing/sea';
import { command, type Hub, listing, type Probe } from './probe';

export function seaProbes({ box, sea, seed, sized }: Hub): Probe[] {
  const [ships, messages] = [sized(1000), sized(3000)];
  const traffic = generateTraffic({ ships, seed, startMs: Date.now() - HOUR_MS });
  const nextLog = (): string =>
    Array.from({ length: messages }, () => `${traffic.next().value.lines.join('\n')}\n`).join('');
  const [posted, fed] = [nextLog(), nextLog()];
  const work: Probe['work'] = [messages, 'messages'];
  return [
    {
      name: 'POST /api/ais/nmea, until published',
      work,
      once: true,
      async run() {
        const post = { method: 'POST', headers: { 'content-type': 'text/plain' }, body: posted };
        assert.equal((await sea.fetch('/api/ais/nmea', post)).status, 202);
        await drained(box);
        assert.equal(await sea.metric('trimodal_ais_messages_total'), messages);
      },
    },
    {
      name: 'GET /api/ais/stream, fed by trimodal ais feed',
      work,
      once: true,
      async run() {
        const stream = await follow(sea);
        await command(box, ['ais', 'feed'], { input: fed });
        await eventually(() => assert.equal(stream.events.length, messages)).finally(stream.close);
      },
    },
    {
      name: 'GET /api/ais/tracks, by a name that no ship has',
      work: [ships, 'ships'],
      run: listing(sea, '/api/ais/tracks?name=no such ship', 0),
    },
  ];
}
