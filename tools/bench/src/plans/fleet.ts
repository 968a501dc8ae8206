import { type RuntimeEvent, toRuntimeEvent } from '@trimodal/events';
import { DAY_MS, formatInstant, type Span } from '@trimodal/processing';
import { decodeTachograph, toEvents } from '@trimodal/tachograph';
import { type FleetVehicle, generateFleet } from '@trimodal/tachograph/generate';

export interface Input {
  period: Span;
  events: RuntimeEvent[];
}

const FROM_MS = Date.parse('2026-03-01');

/** The events of a generated fleet's cards and, if wanted, a position every five minutes on the move. */
export function fleetInput(drivers: number, days: number, withPositions: boolean, historyDays = 0): Input {
  const period = { startMs: FROM_MS, endMs: FROM_MS + days * DAY_MS };
  const from = formatInstant(FROM_MS - historyDays * DAY_MS);
  const fleet = generateFleet({ drivers, from, to: formatInstant(period.endMs), infringements: true });
  const events = [
    ...fleet.drivers.flatMap((driver) => toEvents(decodeTachograph(driver.cardFile())).map(toRuntimeEvent)),
    ...(withPositions ? fleet.vehicles.flatMap(positionsOf) : []),
  ];
  return { period, events };
}

function positionsOf(vehicle: FleetVehicle): RuntimeEvent[] {
  return vehicle.positions().map(({ occurredAt, latitude, longitude, odometerKm, speedKmh, ignition }) =>
    toRuntimeEvent({
      provider: 'YELLOWFOX',
      sourceFamily: 'YELLOWFOX_DB',
      sourceKind: 'TELEMATICS',
      extractionCode: 'POSITION',
      sourceRowId: occurredAt,
      eventDomain: 'POSITION',
      eventType: 'POSITION',
      lifecycle: 'SNAPSHOT',
      occurredAt,
      vehicleKey: vehicle.vehicleKey,
      latitude,
      longitude,
      odometerKm,
      attributes: { speedKmh, ignitionOn: ignition },
    }),
  );
}
