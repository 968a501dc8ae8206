import { ACTIVITY_TYPES, type RuntimeEvent } from '@trimodal/events';
import { MINUTE_MS } from '@trimodal/processing/time';

const ACTIVITIES_PER_USE = 40;

/** The START and END events of a fleet's activities and vehicle uses, in time order. Every START has its END. */
export function intervalEvents(count: number, drivers: number): RuntimeEvent[] {
  const events: RuntimeEvent[] = [];
  for (let driver = 0; driver < drivers; driver++) {
    const driverKey = `12:DEMO${String(driver).padStart(10, '0')}`;
    const vehicleKey = `12:DEMO${driver}`;
    const add = (eventType: string, startMs: number, endMs: number): void => {
      const isUse = eventType === 'CARD_IN_VEHICLE';
      const sourceRowId = `${driverKey}/${startMs}/${eventType}`;
      for (const lifecycle of ['START', 'END'] as const) {
        events.push({
          provider: 'TACHOGRAPH',
          sourceFamily: 'TACHOGRAPH_DB',
          sourceKind: 'DRIVER_CARD',
          extractionCode: isUse ? 'CARD_VEHICLE_USAGE' : 'CARD_ACTIVITY',
          sourceRowId,
          eventDomain: isUse ? 'VEHICLE_USAGE' : 'DRIVER_ACTIVITY',
          eventType,
          lifecycle,
          occurredAtMs: lifecycle === 'START' ? startMs : endMs,
          driverKey,
          vehicleKey,
          cardSlot: 'DRIVER',
          attributes: { crew: driver % 10 === 0 },
        });
      }
    };

    let atMs = Date.UTC(2026, 4, 1);
    let insertedAtMs = atMs;
    for (let index = 1; events.length < (count * (driver + 1)) / drivers; index++) {
      const endMs = atMs + (1 + ((index * 37 + driver * 11) % 59)) * MINUTE_MS;
      add(ACTIVITY_TYPES[(index + driver) % ACTIVITY_TYPES.length], atMs, endMs);
      if (index % ACTIVITIES_PER_USE === 0) {
        add('CARD_IN_VEHICLE', insertedAtMs, endMs);
        insertedAtMs = endMs;
      }
      atMs = endMs;
    }
  }
  // Through JSON, so that each event has strings of its own, as events from a database do.
  return events
    .sort((a, b) => a.occurredAtMs - b.occurredAtMs)
    .map((event) => JSON.parse(JSON.stringify(event)) as RuntimeEvent);
}
