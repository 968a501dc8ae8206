import type { Plan } from '@trimodal/processing';
import { MOVEMENT_INPUT, MOVEMENT_MODULES, vehicleMovement } from '../movement/modules';
import { KNOWN_PLACES, placeFinder } from '../places/known-places';
import { sumOf } from '../lists';
import { presentStops } from './present-stop';
import type { VehicleStopsResult } from './result';

export const vehicleStopPlan: Plan<VehicleStopsResult> = {
  key: 'vehicle-stop-detection-v1',
  aliases: [],
  description: 'The stops of each vehicle, with their place, idling, work and drivers.',
  strategies: ['VEHICLE', 'NONE'],
  input: MOVEMENT_INPUT,
  modules: MOVEMENT_MODULES,
  parameters: [KNOWN_PLACES],

  result(context) {
    const placeAt = placeFinder(context.parameter(KNOWN_PLACES));
    const stops = presentStops(context.outputOf(vehicleMovement), context.period, placeAt);
    return {
      totals: {
        stops: stops.length,
        durationSeconds: sumOf(stops, (stop) => stop.durationSeconds),
        idleSeconds: sumOf(stops, (stop) => stop.idleSeconds ?? 0),
      },
      stops,
    };
  },

  table: {
    columns: [
      'vehicleKey',
      'startedAt',
      'endedAt',
      'durationSeconds',
      'place',
      'country',
      'latitude',
      'longitude',
      'idleSeconds',
      'workSeconds',
      'breakRestSeconds',
      'loadOperations',
      'odometerKm',
      'driverKeys',
      'incomplete',
    ],
    rows: (result) =>
      result.stops.map((stop) => ({
        ...stop,
        loadOperations: stop.loadOperations.join(' '),
        driverKeys: stop.driverKeys.join(' '),
      })),
  },
};
