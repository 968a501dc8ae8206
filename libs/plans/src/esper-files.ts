import type { EplSource } from '@trimodal/epl';
import projections from '../esper/driver-working-time-derived-projections.epl';
import activities from '../esper/runtime-driver-activity-intervals.epl';
import conditions from '../esper/runtime-driver-condition-intervals.epl';
import preprocessor from '../esper/runtime-driver-event-interval-preprocessor.epl';
import vehicleUsage from '../esper/runtime-driver-vehicle-usage-intervals.epl';

/** The shipped `.epl` files. Every other one is compiled after the preprocessor. */
export const ESPER_FILES = {
  preprocessor: { name: 'runtime-driver-event-interval-preprocessor.epl', text: preprocessor },
  activities: { name: 'runtime-driver-activity-intervals.epl', text: activities },
  vehicleUsage: { name: 'runtime-driver-vehicle-usage-intervals.epl', text: vehicleUsage },
  conditions: { name: 'runtime-driver-condition-intervals.epl', text: conditions },
  projections: { name: 'driver-working-time-derived-projections.epl', text: projections },
} satisfies Record<string, EplSource>;

/** The two types that the hub sends, as the preprocessor declares them. */
export const CANONICAL_EVENT_TYPE = 'RuntimeEvent';
export const TIMELINE_EVENT_TYPE = 'DriverWorkingTimeTimelineInputEvent';
