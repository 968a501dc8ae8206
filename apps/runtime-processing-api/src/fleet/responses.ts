export interface Gap {
  /** @format date-time */
  from: string;
  /** @format date-time */
  to: string;
}

/** What the downloads of one card or one unit add up to. */
export interface Downloads {
  downloadCount: number;
  /** @format date-time */
  lastDownloadAt: string | null;
  /** @format date-time */
  nextDownloadDueAt: string | null;
  /** The times between the first download and the last that none of them covers. */
  gaps: Gap[];
}

export interface Driver extends Downloads {
  driverKey: string;
  driverEntityId: string;
  /** These three come from the newest card that a file names. */
  name?: string;
  cardNumber?: string;
  /** @format date-time */
  cardExpiresAt?: string | null;
  /**
   * The end of the latest activity among the hub's own events.
   * @format date-time
   */
  lastActivityAt: string | null;
  /** Those of which the hub holds events, on the backend `EVENTHUB_DB`. */
  sourceFamilies: string[];
}

export interface Vehicle extends Downloads {
  vehicleKey: string;
  registration?: string;
  vin?: string;
  /** VINs and telematics ids, which a request may give in place of the key. */
  aliases: string[];
  sourceFamilies: string[];
}

export interface DriverList {
  drivers: Driver[];
}

export interface VehicleList {
  vehicles: Vehicle[];
}

export interface TenantList {
  tenants: string[];
}

export interface Erasure {
  driverKey: string;
  deletedEvents: number;
  /** The downloads of the driver's cards. */
  deletedFiles: number;
  /** Stored results that named the driver. */
  deletedExecutions: number;
  /** Downloads of vehicle units stay byte for byte. The hub no longer reads the driver from them. */
  keptUnitFiles: number;
}
