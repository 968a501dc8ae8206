import type { DriverSummary, FileSummary } from '@trimodal/tachograph';

export interface FileDriver extends DriverSummary {
  driverEntityId: string;
}

/** A download that the hub holds, byte for byte. */
export interface TachographFileInfo extends Omit<FileSummary, 'drivers'> {
  /** The SHA-256 of its content. */
  fileId: string;
  fileName: string;
  sizeBytes: number;
  /** A card's holder, or the drivers whose cards were in a unit. */
  drivers: FileDriver[];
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
