import type { ActivityType, CardSlot } from '@trimodal/events';
import { type Field, fixed } from './field';

/** A change of activity, as stored. It holds until the next change, or until midnight. */
export interface ActivityChange {
  /** Of the UTC day. */
  minute: number;
  activity: ActivityType;
  slot: CardSlot;
  /** On a card that is not inserted this means "entered by hand", and without it the activity is unknown. */
  crew: boolean;
  cardInserted: boolean;
}

const ACTIVITIES: ActivityType[] = ['BREAK_REST', 'AVAILABILITY', 'WORK', 'DRIVE'];
const CO_DRIVER = 0x8000;
const CREW = 0x4000;
const CARD_OUT = 0x2000;

function readChange(bytes: Buffer, at: number): ActivityChange {
  const word = (bytes[at] << 8) | bytes[at + 1];
  return {
    minute: word & 0x7ff,
    activity: ACTIVITIES[(word >> 11) & 3],
    slot: word & CO_DRIVER ? 'CO_DRIVER' : 'DRIVER',
    crew: (word & CREW) !== 0,
    cardInserted: (word & CARD_OUT) === 0,
  };
}

export function readChanges(bytes: Buffer, start: number, end: number): ActivityChange[] {
  const changes = new Array<ActivityChange>((end - start) / 2);
  for (let i = 0; i < changes.length; i++) changes[i] = readChange(bytes, start + 2 * i);
  return changes;
}

export const activityChange: Field<ActivityChange> = fixed(
  2,
  readChange,
  (bytes, at, { minute, activity, slot, crew, cardInserted }) => {
    const flags = (slot === 'CO_DRIVER' ? CO_DRIVER : 0) | (crew ? CREW : 0) | (cardInserted ? 0 : CARD_OUT);
    bytes.writeUInt16BE(flags | (ACTIVITIES.indexOf(activity) << 11) | minute, at);
  },
);

/** Whether the minutes never go back, as they do when the clocks of two units differ, nor leave the day. */
export function isOrdered(changes: ActivityChange[]): boolean {
  return changes.every(({ minute }, i) => minute < 1440 && (i === 0 || minute >= changes[i - 1].minute));
}
