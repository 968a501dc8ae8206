import type { VehicleInterval } from '../movement/result';

export interface PlaceVisit extends VehicleInterval {
  driverKeys: string[];
}

/** A place where vehicles stopped during the period. */
export interface FleetPlace {
  /** From 1, by visits and then by dwell time. */
  rank: number;
  /** The name of one of `knownPlaces`. */
  name?: string;
  latitude: number;
  longitude: number;
  /** From there to the furthest stop. */
  radiusMeters: number;
  country?: string;
  visitCount: number;
  vehicleCount: number;
  /** The visits of at least nine hours, which is a daily rest. */
  longStayCount: number;
  /** The visits during which a driver entered loading or unloading. */
  loadVisitCount: number;
  /** Inside the period. */
  dwellSeconds: number;
  /** Of the whole visits. */
  medianDwellSeconds: number;
  idleSeconds: number;
  /** @format date-time */
  firstArrivalAt: string;
  /** @format date-time */
  lastDepartureAt: string;
  /** In the order of arrival. */
  visits: PlaceVisit[];
}

/** The result of `telematics-poi-clustering-v1`. Each stop is counted in one of the last three totals. */
export interface PlaceClusteringResult {
  totals: {
    places: number;
    stops: number;
    visits: number;
    /** At spots with fewer than `minimumVisits`. */
    scatteredStops: number;
    stopsWithoutPosition: number;
  };
  places: FleetPlace[];
}
