// Builders of events for the tests of plans.
import { type ActivityType, type RuntimeEvent } from '@trimodal/events';
import type { Span } from '@trimodal/processing';

export const DRIVER = '12:12345678901234';

type Fields = Partial<RuntimeEvent>;

/** `4 06:30` is 06:30 UTC on 4 May 2026. Seconds may follow. */
export function at(time: string): number {
  const [day, hours, minutes, seconds = 0] = time.split(/[ :]/).map(Number);
  return Date.UTC(2026, 4, day, hours, minutes, seconds);
}

export function span(from: string, to: string): Span {
  return { startMs: at(from), endMs: at(to) };
}

function event(eventType: string, occurredAtMs: number, fields: Fields): RuntimeEvent {
  return {
    provider: 'TACHOGRAPH',
    sourceFamily: 'TACHOGRAPH_DB',
    sourceKind: 'DRIVER_CARD',
    extractionCode: 'CARD_ACTIVITY',
    sourceRowId: `${eventType}@${occurredAtMs}`,
    eventDomain: 'DRIVER_ACTIVITY',
    eventType,
    lifecycle: 'SNAPSHOT',
    occurredAtMs,
    driverKey: DRIVER,
    ...fields,
  };
}

export function interval(eventType: string, { startMs, endMs }: Span, fields: Fields = {}): RuntimeEvent[] {
  const start = event(eventType, startMs, { lifecycle: 'START', ...fields });
  return [start, { ...start, lifecycle: 'END', occurredAtMs: endMs }];
}

export function activity(type: ActivityType, from: string, to: string, fields?: Fields): RuntimeEvent[] {
  return interval(type, span(from, to), fields);
}

export function usage(vehicleKey: string, from: string, to: string, fields?: Fields): RuntimeEvent[] {
  const ofUsage = { eventDomain: 'VEHICLE_USAGE', extractionCode: 'CARD_VEHICLE', vehicleKey } as const;
  return interval('CARD_IN_VEHICLE', span(from, to), { ...ofUsage, ...fields });
}

/** From telematics, which knows the vehicle but not the driver. */
export function position(vehicleKey: string, time: string, fields?: Fields): RuntimeEvent {
  return event('POSITION', at(time), {
    provider: 'YELLOWFOX',
    sourceFamily: 'YELLOWFOX_DB',
    sourceKind: 'TELEMATICS',
    extractionCode: 'POSITION',
    eventDomain: 'POSITION',
    driverKey: undefined,
    vehicleKey,
    latitude: 48,
    longitude: 16,
    ...fields,
  });
}
