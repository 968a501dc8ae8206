import type { SourceKind } from '@trimodal/events';
import type { Span } from '@trimodal/processing';
import type { CorrelationFindingKind } from './result';

export interface Finding extends Span {
  kind: CorrelationFindingKind;
  km?: number;
  /** Where they are not simply those aboard. */
  driverKeys?: string[];
  explanation: string;
}

/** The differences that are put down to clocks and rounding. */
export interface Tolerance {
  ms: number;
  km: number;
}

export const SOURCE_WORDS: Record<SourceKind, string> = {
  DRIVER_CARD: 'driver card',
  VEHICLE_UNIT: 'vehicle unit',
  TELEMATICS: 'telematics box',
};
