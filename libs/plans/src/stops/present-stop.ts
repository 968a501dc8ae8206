import type { ActivityType } from '@trimodal/events';
import { clip, overlapMs, overlapping, SECOND_MS, type Span, widened } from '@trimodal/processing';
import { locate } from '../movement/locate';
import type { Vehicle } from '../movement/modules';
import type { PlaceFinder } from '../places/known-places';
import { sumOf } from '../lists';
import { during, timeInside } from '../timeline/spans';
import { presentInterval } from '../working-time/present-interval';
import type { VehicleStop } from './result';

/** The stops of the vehicles that overlap the period. */
export function presentStops(
  vehicles: readonly Vehicle[],
  period: Span,
  placeAt: PlaceFinder,
): VehicleStop[] {
  return vehicles.flatMap((vehicle) =>
    overlapping(vehicle.stops, period).map((stop) => presentStop(stop, vehicle, period, placeAt)),
  );
}

function presentStop(stop: Span, vehicle: Vehicle, period: Span, placeAt: PlaceFinder): VehicleStop {
  const inside = clip(stop, period);
  const devices = [vehicle.telematics, vehicle.tachograph];
  const engine = devices.find(({ engineOn, engineOff }) => engineOn.length + engineOff.length > 0);
  const secondsOf = (type: ActivityType): number =>
    sumOf(overlapping(vehicle.seat, inside), (it) => (it.activityType === type ? overlapMs(it, inside) : 0)) /
    SECOND_MS;
  const tripsAround = overlapping(vehicle.trips, widened(stop, 1));

  return presentInterval(stop, period, {
    vehicleKey: vehicle.vehicleKey,
    ...locate(vehicle, stop, placeAt),
    idleSeconds: engine && timeInside(engine.engineOn, inside) / SECOND_MS,
    workSeconds: secondsOf('WORK'),
    breakRestSeconds: secondsOf('BREAK_REST'),
    loadOperations: during(vehicle.evidence, inside)
      .filter((item) => item.eventDomain === 'LOAD_UNLOAD')
      .map((item) => item.eventType),
    odometerKm: devices.map((device) => during(device.odometer, stop).at(0)).find(Boolean)?.odometerKm,
    driverKeys: vehicle.crew.driversIn(inside),
    incomplete: tripsAround.length < 2,
  });
}
