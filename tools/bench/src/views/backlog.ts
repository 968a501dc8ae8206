import { randomUUID } from 'node:crypto';
import type { TrainEvent } from '@trimodal/events';
import type { KafkaClient } from '@trimodal/kafka';

const EVENTS_PER_SEND = 2000;

function trainEvent(index: number): TrainEvent {
  const now = new Date().toISOString();
  return {
    eventId: randomUUID(),
    eventType: 'ARRIVAL',
    timestamp: now,
    trainNumber: `IC ${index % 9973}`,
    stationCode: `080${10_000 + (index % 5003)}`,
    stationName: index % 5 === 0 ? 'München Hbf' : 'Leipzig Hbf',
    arrival: { scheduledTime: now, actualTime: now, platform: `${index % 23}`, delayMinutes: index % 17 },
  };
}

export async function fillBacklog(kafka: KafkaClient, topic: string, events: number): Promise<void> {
  for (let from = 0; from < events; from += EVENTS_PER_SEND) {
    const batch = Array.from({ length: Math.min(EVENTS_PER_SEND, events - from) }, (_, index) =>
      trainEvent(from + index),
    );
    await kafka.send(batch.map((event) => ({ topic, key: event.trainNumber, value: JSON.stringify(event) })));
  }
}
