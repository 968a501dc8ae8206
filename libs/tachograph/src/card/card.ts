import type { ActivityChange } from '../format/activity-word';
import type { Generation, ValueOf } from '../format/field';
import type { FileWarning } from '../problems';
import type { SignatureCheck } from '../signatures/check-signatures';
import { isoTime, latest, MINUTE, secondsOf } from '../time';
import type { application, CardHolder, CardRecords, CardSingles, chip, icc } from './card-layouts';

export interface CardDay {
  date: string;
  presenceCounter: number;
  distanceKm: number;
  changes: ActivityChange[];
}

/** Records are in stored order, each with its `index` in the card's ring. Days are oldest first. */
export type CardApplication = Partial<CardSingles> & {
  /** The card's type and version, and how much its lists hold. */
  structure?: ValueOf<typeof application>;
  days: CardDay[];
  newestVehicleIndex?: number;
  newestPlaceIndex?: number;
} & { [K in keyof CardRecords]: (CardRecords[K] & { index: number })[] };

/** The holder's fields are missing where damage took them. */
export interface CardFile extends Partial<CardHolder> {
  kind: 'card';
  generation: Generation;
  icc?: ValueOf<typeof icc>;
  chip?: ValueOf<typeof chip>;
  /** Not copies of each other: a first-generation unit writes only to `gen1`. */
  applications: { gen1?: CardApplication; gen2?: CardApplication };
  signatures: SignatureCheck[];
  warnings: FileWarning[];
}

/** The second generation comes first, because its records say more. */
export function applicationsOf({ applications }: CardFile): CardApplication[] {
  return [applications.gen2, applications.gen1].filter((side) => side !== undefined);
}

/** When the activity that is still open began. */
export function lastChangeAt(card: CardFile): string | null {
  return latest(
    applicationsOf(card).map(({ days }) => {
      const day = days.at(-1);
      const minute = day?.changes.reduce((last, change) => Math.max(last, change.minute), 0) ?? 0;
      return day && isoTime(secondsOf(day.date) + Math.min(minute, 1439) * MINUTE);
    }),
  );
}

export function lastRecordAt(card: CardFile): string | null {
  const times = applicationsOf(card).flatMap(({ vehicles, places, gnssPositions }) => [
    latest(vehicles.map(({ firstUse }) => firstUse)),
    latest(places.map(({ time }) => time)),
    latest(gnssPositions.map(({ time }) => time)),
  ]);
  return latest([lastChangeAt(card), ...times]);
}

/** A card has no clock. Some readers note the download on it first; otherwise its last record is the nearest. */
export function cardDownloadedAt(card: CardFile): string | null {
  return latest([lastRecordAt(card), ...applicationsOf(card).map(({ lastDownloadAt }) => lastDownloadAt)]);
}
