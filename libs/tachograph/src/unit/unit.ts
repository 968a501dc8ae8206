import type { Generation } from '../format/field';
import type { FileWarning } from '../problems';
import type { SignatureCheck } from '../signatures/check-signatures';
import { DAY, isoTime, latest, secondsOf } from '../time';
import type { UnitRecords } from './unit-layouts';

type Lists<K extends keyof UnitRecords> = { [Name in K]: UnitRecords[Name][] };

export const DAY_LISTS = [
  'changes',
  'cardCycles',
  'places',
  'specificConditions',
  'gnssPositions',
  'borderCrossings',
  'loadOperations',
] as const;

export const UNIT_LISTS = [
  'companyLocks',
  'controls',
  'faults',
  'events',
  'overspeeds',
  'timeAdjustments',
  'speeds',
  'sensors',
  'gnssReceivers',
  'calibrations',
  'cardsSeen',
  'consents',
  'powerCuts',
] as const;

/** `changes` holds both slots. A card cycle that spans midnight is repeated whole in each of its days. */
export interface UnitDay extends Lists<(typeof DAY_LISTS)[number]> {
  date: string;
  /** As stored: the day's midnight, its last second, or the time of the download. */
  datedAt: string;
  /** At the day's end. */
  odometerKm: number | null;
}

/** Any block may be absent from a download, and its fields with it. */
export interface UnitFile extends Lists<(typeof UNIT_LISTS)[number]> {
  kind: 'vu';
  generation: Generation;
  vin?: string;
  nation?: number;
  registration?: string;
  downloadedAt?: string | null;
  downloadableFrom?: string | null;
  downloadableTo?: string | null;
  slotStatus?: UnitRecords['slotStatus'];
  previousDownload?: UnitRecords['previousDownload'];
  overspeedControl?: UnitRecords['overspeedControl'];
  identification?: UnitRecords['identification'];
  /** The transfer codes of the blocks, in hex and in stored order. */
  blocks: string[];
  days: UnitDay[];
  signatures: SignatureCheck[];
  warnings: FileWarning[];
}

/** Midnight, or the time of the download on the day that it left unfinished. */
export function endOfDay({ date, datedAt }: UnitDay, { downloadedAt }: UnitFile): number {
  const midnight = secondsOf(date);
  const isDatedMidDay = !/T(00:00:00|23:59:59)/.test(datedAt);
  const until = downloadedAt ?? (isDatedMidDay ? datedAt : null);
  const isUnfinished = until?.startsWith(date) ?? false;
  return until && isUnfinished ? secondsOf(until) : midnight + DAY;
}

/** Where the downloaded days end. */
export function recordedUntil(unit: UnitFile): string | null {
  return latest(unit.days.map((day) => isoTime(endOfDay(day, unit))));
}
