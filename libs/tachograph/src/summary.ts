import { applicationsOf, cardDownloadedAt, type CardFile, lastChangeAt } from './card/card';
import type { TachographFile } from './decode';
import type { Generation } from './format/field';
import { driverKeyOfCard, holderKeyOf, vehicleOf } from './identity';
import { overallStatus, type SignatureStatus } from './signatures/check-signatures';
import { recordedUntil, type UnitFile } from './unit/unit';

export interface DriverSummary {
  driverKey: string;
  /** First names, then surname. */
  name: string;
  cardNumber: string;
  /** @format date-time */
  cardExpiresAt: string | null;
}

/** What a list of files shows of each. */
export interface FileSummary {
  kind: 'card' | 'vu';
  generation: Generation;
  /** A card's holder, or the drivers whose cards were in a unit. */
  drivers: DriverSummary[];
  /** Of a unit. */
  vehicleKey?: string;
  registration?: string;
  vin?: string;
  /**
   * A card has no clock, so there it is the latest time that the card holds.
   * @format date-time
   */
  downloadedAt: string | null;
  /**
   * The period that the activities cover. Null where there are none.
   * @format date-time
   */
  coveredFrom: string | null;
  /** @format date-time */
  coveredTo: string | null;
  /**
   * Of a card.
   * @format date-time
   */
  cardExpiresAt?: string | null;
  signatureStatus: SignatureStatus;
  /** Damage, each with its offset. */
  warnings: string[];
}

type Particulars = Omit<FileSummary, 'kind' | 'generation' | 'signatureStatus'>;

export function summarize(file: TachographFile): FileSummary {
  const { warnings, ...particulars } = file.kind === 'card' ? aboutCard(file) : aboutUnit(file);
  const invalid = file.signatures.find(({ status }) => status === 'invalid');
  return {
    kind: file.kind,
    generation: file.generation,
    ...particulars,
    signatureStatus: overallStatus(file.signatures),
    warnings: [
      ...(invalid
        ? [`Invalid signature of ${invalid.part}: ${invalid.reason} (offset ${invalid.offset})`]
        : []),
      ...warnings,
      ...file.warnings.map(({ message }) => message),
    ],
  };
}

function aboutCard(card: CardFile): Particulars {
  const driverKey = holderKeyOf(card);
  const { cardNumber = '', expiresAt: cardExpiresAt = null } = card;
  return {
    drivers: driverKey ? [{ driverKey, name: fullName(card), cardNumber, cardExpiresAt }] : [],
    downloadedAt: cardDownloadedAt(card),
    coveredFrom: firstMidnight(applicationsOf(card).flatMap(({ days }) => days)),
    coveredTo: lastChangeAt(card),
    cardExpiresAt,
    warnings: [],
  };
}

function aboutUnit(unit: UnitFile): Particulars {
  const drivers = new Map<string, DriverSummary>();
  for (const cycle of unit.days.flatMap((day) => day.cardCycles)) {
    const { card, cardExpiresAt } = cycle;
    const driverKey = driverKeyOfCard(card);
    if (!card || !driverKey) continue;
    drivers.set(driverKey, { driverKey, name: fullName(cycle), cardNumber: card.number, cardExpiresAt });
  }
  const { doubt, ...vehicle } = vehicleOf(unit);
  return {
    drivers: [...drivers.values()],
    ...vehicle,
    downloadedAt: unit.downloadedAt ?? recordedUntil(unit),
    coveredFrom: firstMidnight(unit.days),
    coveredTo: recordedUntil(unit),
    warnings: doubt ? [doubt] : [],
  };
}

function fullName({ firstNames = '', surname = '' }: { firstNames?: string; surname?: string }): string {
  return `${firstNames} ${surname}`.trim();
}

function firstMidnight(days: { date: string }[]): string | null {
  const [first] = days.map(({ date }) => date).sort();
  return first ? `${first}T00:00:00Z` : null;
}
