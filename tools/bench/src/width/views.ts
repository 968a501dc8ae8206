import assert from 'node:assert/strict';
import type { CanonicalEvent } from '@trimodal/events';
import { formatInstant, HOUR_MS } from '@trimodal/processing';
import { eventually } from '@trimodal/testing';
import { type Hub, lineCount, listing, type Probe } from './probe';

const VEHICLES = 50;
const REPORTS_AN_HOUR = 6;
const PAGE = 24;

/** One hour of a fleet's telematics. */
export function positionsFrom(startMs: number, vehicles = VEHICLES): CanonicalEvent[] {
  return Array.from({ length: vehicles * REPORTS_AN_HOUR }, (_, n) => {
    const occurredAt = formatInstant(startMs + (Math.floor(n / vehicles) * HOUR_MS) / REPORTS_AN_HOUR);
    return {
      provider: 'YELLOWFOX',
      sourceFamily: 'YELLOWFOX_DB',
      sourceKind: 'TELEMATICS',
      extractionCode: 'GPS_POSITION',
      sourceRowId: occurredAt,
      eventDomain: 'POSITION',
      eventType: 'POSITION',
      lifecycle: 'SNAPSHOT',
      occurredAt,
      vehicleKey: `13:HH${n % vehicles}`,
      latitude: 50 + Math.random(),
      longitude: 9 + Math.random(),
    };
  });
}

/** Road events are archived by their own time, so they can fill many hours. */
export function viewProbes({ box, views, road, sized }: Hub): Probe[] {
  const topic = box.config.topics.runtimeEvents.name;
  const lastHourMs = Math.floor(Date.now() / HOUR_MS) * HOUR_MS;
  const hours = Array.from({ length: sized(48) }, (_, n) =>
    positionsFrom(lastHourMs - n * HOUR_MS),
  ).reverse();
  const events = hours.flat().length;
  return [
    {
      name: 'runtime.events, until stored',
      work: [events, 'events'],
      once: true,
      async run() {
        for (const hour of hours) {
          const valueOf = (event: object): string => JSON.stringify({ tenantKey: 'topic', ...event });
          await box.kafka.send(
            hour.map((event) => ({ topic, key: event.vehicleKey, value: valueOf(event) })),
          );
        }
        await eventually(async () =>
          assert.equal(await road.metric('trimodal_kafka_records_consumed_total', { topic }), events),
        );
        assert.equal(await road.metric('trimodal_database_rejected_records_total'), 0);
      },
    },
    {
      name: 'POST /api/flush',
      work: [hours.length, 'hours'],
      once: true,
      run: () => views.json('/api/flush', {}),
    },
    { name: 'GET /api/views', run: listing(views, '/api/views', 2, 'topics') },
    {
      name: 'GET /api/views/{topic}, the newest day',
      run: listing(views, `/api/views/${topic}?limit=${PAGE}`, Math.min(PAGE, hours.length), 'hours'),
    },
    {
      name: 'GET /api/views/{topic}/{hour}',
      async run() {
        const answer = await views.fetch(`/api/views/${topic}/${formatInstant(lastHourMs).slice(0, 13)}`);
        assert.equal(lineCount(await answer.text()), hours[0].length);
      },
    },
  ];
}
