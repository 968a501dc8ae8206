export interface FileDriver {
  driverKey: string;
  driverEntityId: string;
  name: string;
  cardNumber: string;
  /** @format date-time */
  cardExpiresAt: string | null;
}

/** A download that the hub holds, byte for byte. */
export interface TachographFileInfo {
  /** The SHA-256 of its content. */
  fileId: string;
  fileName: string;
  sizeBytes: number;
  kind: 'card' | 'vu';
  generation: 'gen1' | 'gen2v1' | 'gen2v2';
  /** A card's holder, or the drivers whose cards were in a unit. */
  drivers: FileDriver[];
  /** Of a unit. */
  vehicleKey?: string;
  registration?: string;
  vin?: string;
  /**
   * A card has no clock, so there it is the latest time that the card holds.
   * @format date-time
   */
  downloadedAt: string | null;
  /** @format date-time */
  coveredFrom: string | null;
  /** @format date-time */
  coveredTo: string | null;
  /** @format date-time */
  cardExpiresAt?: string | null;
  signatureStatus: 'valid' | 'invalid' | 'unchecked';
  /** Damage, each with its offset. */
  warnings: string[];
  /** @format date-time */
  uploadedAt: string;
  /** Its events are the hub's own, and it outlives its sessions. */
  imported: boolean;
}

export interface FileList {
  files: TachographFileInfo[];
}

export interface SessionFile extends TachographFileInfo {
  /** The tenant had the same bytes before this upload. */
  alreadyHeld: boolean;
}

export interface RefusedFile {
  fileName: string;
  /** A whole sentence, which names the file. */
  reason: string;
}

export interface SessionOutline {
  sessionId: string;
  /** @format date-time */
  createdAt: string;
  imported: boolean;
}

export interface FileSession extends SessionOutline {
  files: SessionFile[];
  /** What was uploaded beside them, and is no tachograph download. */
  refusedFiles: RefusedFile[];
  drivers: FileDriver[];
  vehicleKeys: string[];
}

export interface SessionList {
  /** The latest first. */
  sessions: (SessionOutline & { fileCount: number })[];
}

export interface SessionImport {
  sessionId: string;
  /** Those that had not been imported before. */
  importedFiles: number;
  importedEvents: number;
}
