import type { EventDomain, RuntimeEvent, SourceFamily, SourceKind } from '@trimodal/events';
import type { VehicleUsage } from '../vehicle-usage/vehicle-usage';

export type AttachmentReason =
  'INSIDE_VEHICLE_USAGE' | 'WITHIN_PADDING' | 'OUTSIDE_VEHICLE_USAGE' | 'ATTACHMENT_DISABLED';

/** Whether a vehicle-only event goes to a driver, and why. */
export interface AttachmentDecision {
  event: RuntimeEvent;
  reason: AttachmentReason;
  /** The use that the event is attached to. Missing when it is not attached. */
  usage?: VehicleUsage;
}

export interface AttachmentOutput {
  /** One for each vehicle-only event, in time order. */
  decisions: AttachmentDecision[];
}

/** A position, place, border crossing, load, ignition or odometer reading, in one shape for all sources. */
export interface SupportEvidence {
  atMs: number;
  eventDomain: EventDomain;
  eventType: string;
  sourceFamily: SourceFamily;
  sourceKind: SourceKind;
  /** The event's own driver, or the one whom it was attached to. */
  driverKey?: string;
  vehicleKey?: string;
  /** The event named only a vehicle, and was given to the driver who used it. */
  attached: boolean;
  /** Both coordinates are there and possible, or neither is there. */
  latitude?: number;
  longitude?: number;
  odometerKm?: number;
  speedKmh?: number;
  ignitionOn?: boolean;
  country?: string;
}

/** What normalization did to the evidence inside the period. */
export interface SupportEvidenceNormalization {
  inputEvents: number;
  outputEvents: number;
  /** Events that were kept, with a value corrected or removed. */
  changedEvents: number;
  droppedEvents: number;
  /** How often each correction was made. */
  changes: Record<string, number>;
  /** How many events were dropped for each reason. */
  drops: Record<string, number>;
}

export interface EvidenceOutput {
  /** In time order, over all that was loaded. A driver's partition has only their own and the attached. */
  evidence: SupportEvidence[];
  normalization: SupportEvidenceNormalization;
}
