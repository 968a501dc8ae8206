// The records that cards and vehicle units have in common.
import { mapped, record, since, type ValueOf } from './field';
import { cardNumber } from './text';
import { byte, flag, latitude, longitude, odometerKm, time } from './values';

export const CARD_TYPE = { driver: 1, workshop: 2, control: 3, company: 4, manufacturing: 5 } as const;

const cardFields = { type: byte, nation: byte, number: cardNumber };
const NO_CARD = { type: 0, nation: 0, number: '' };

function unlessEmpty<T extends { type: number }>(card: T): T | null {
  return card.type === 0 || card.type === 0xff ? null : card;
}

export const cardId = mapped(record(cardFields), unlessEmpty, (card) => card ?? NO_CARD);

export const cardIdWithGeneration = mapped(
  record({ ...cardFields, generation: since('gen2v1', byte) }),
  unlessEmpty,
  (card) => card ?? NO_CARD,
);
export type CardId = NonNullable<ValueOf<typeof cardIdWithGeneration>>;

const positionFields = { time, accuracy: byte, latitude, longitude };
export const plainPosition = record(positionFields);
export const position = record({ ...positionFields, authenticated: since('gen2v2', flag) });
export type Position = ValueOf<typeof position>;

/** An even `entryType` begins a daily work period and an odd one ends it. */
export const placeFields = { time, entryType: byte, country: byte, region: byte, odometerKm };
export const borderCrossingFields = { countryLeft: byte, countryEntered: byte, position, odometerKm };

export const CONDITION = {
  none: 0,
  outOfScopeBegins: 1,
  outOfScopeEnds: 2,
  ferryBegins: 3,
  ferryEnds: 4,
} as const;
export const specificCondition = record({ time, type: byte });
export type SpecificCondition = ValueOf<typeof specificCondition>;
