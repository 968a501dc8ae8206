import { type RuntimeEvent, toRuntimeEvent } from '@trimodal/events';
import { groupBy } from '@trimodal/processing';
import { type FileSummary, type TachographFile, toEvents } from '@trimodal/tachograph';
import { compareNames } from '@trimodal/ui';
import { type DriverIdentity, nameOf, plateOf, type VehicleIdentity } from '@trimodal/ui/driver';

export interface Download {
  name: string;
  file: TachographFile;
  summary: FileSummary;
}

interface Recorded {
  /** The driver's cards, or the vehicle's units. */
  downloads: Download[];
  /** Made when they are asked for, so that only one card's events are held at a time. */
  events(): RuntimeEvent[];
}

export interface Driver extends Recorded {
  identity: DriverIdentity;
}

export interface Vehicle extends Recorded {
  identity: VehicleIdentity;
}

/** Whom the files tell of, by name. */
export function subjectsOf(downloads: readonly Download[]): { drivers: Driver[]; vehicles: Vehicle[] } {
  const oldestFirst = [...downloads].sort((a, b) =>
    (a.summary.downloadedAt ?? '').localeCompare(b.summary.downloadedAt ?? ''),
  );
  const [cards, units] = ['card', 'vu'].map((kind) => oldestFirst.filter(({ file }) => file.kind === kind));
  const unitEvents = units.flatMap(eventsOf);
  const ofDriver = groupBy(unitEvents, (event) => event.driverKey);
  const ofVehicle = groupBy(unitEvents, (event) => event.vehicleKey);
  const cardsOf = groupBy(cards, ({ summary }) => summary.drivers.at(0)?.driverKey);
  // The newest card says best what a driver is called.
  const identities = new Map(
    [...units, ...cards]
      .flatMap(({ summary }) => summary.drivers)
      .map((driver) => [driver.driverKey, driver]),
  );

  const drivers = [...identities].map(([driverKey, identity]): Driver => {
    const own = cardsOf.get(driverKey) ?? [];
    return {
      identity,
      downloads: own,
      events: () => own.flatMap(eventsOf).concat(ofDriver.get(driverKey) ?? []),
    };
  });
  const vehicles = [...groupBy(units, ({ summary }) => summary.vehicleKey!)].map(
    ([vehicleKey, own]): Vehicle => {
      const { registration, vin } = own[own.length - 1].summary;
      const identity = { vehicleKey, registration, vin };
      return { identity, downloads: own, events: () => ofVehicle.get(vehicleKey) ?? [] };
    },
  );

  return {
    drivers: drivers.sort((a, b) => compareNames(nameOf(a.identity), nameOf(b.identity))),
    vehicles: vehicles.sort((a, b) => compareNames(plateOf(a.identity), plateOf(b.identity))),
  };
}

function eventsOf({ file }: Download): RuntimeEvent[] {
  return toEvents(file).map(toRuntimeEvent);
}
