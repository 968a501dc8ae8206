import type { CanonicalEvent } from '@trimodal/events';
import type { KafkaClient } from '@trimodal/kafka';
import { DAY_MS, MINUTE_MS } from '@trimodal/processing/time';
import { iso, isWithin, type Period, type Stream } from '../stream';
import { workingFleet } from './fleet';
import { TENANT } from './sessions';

const MINUTES_BETWEEN_POSITIONS = 5;
const LONGEST_STAND_MS = 4 * DAY_MS;

/** The lorries' positions. They are archived by their own time, which gives the archive days of history. */
export function telematicsStream(kafka: KafkaClient, topic: string): Stream {
  return {
    name: 'lorries',
    pastMs: LONGEST_STAND_MS,
    everyMs: MINUTE_MS / 2,
    send: (period) =>
      kafka.send(
        positionsIn(period).map((event) => ({
          topic,
          key: event.vehicleKey,
          value: JSON.stringify({ tenantKey: TENANT, ...event }),
        })),
      ),
  };
}

export function positionsIn(period: Period): CanonicalEvent[] {
  // A standing lorry reports every hour from when it stopped, which may be days before the period.
  const from = iso(period.fromMs - LONGEST_STAND_MS);
  return workingFleet(period.toMs).vehicles.flatMap((vehicle) =>
    vehicle
      .positions(MINUTES_BETWEEN_POSITIONS, { from })
      .filter(({ occurredAt }) => isWithin(Date.parse(occurredAt), period))
      .map(({ occurredAt, latitude, longitude, country, odometerKm, speedKmh, ignition }) => ({
        provider: 'YELLOWFOX',
        sourceFamily: 'YELLOWFOX_DB',
        sourceKind: 'TELEMATICS',
        extractionCode: 'GPS_POSITION',
        sourceRowId: occurredAt,
        eventDomain: 'POSITION',
        eventType: 'POSITION',
        lifecycle: 'SNAPSHOT',
        occurredAt,
        vehicleKey: vehicle.vehicleKey,
        latitude,
        longitude,
        country,
        odometerKm,
        attributes: { speedKmh, ignitionOn: ignition },
      })),
  );
}
