import { DAY_HEADER_BYTES, POINTER_BYTES } from '../card/activity-ring';
import type { CardDay } from '../card/card';
import * as layouts from '../card/card-layouts';
import {
  type CardRecords,
  FILE_ID,
  LIST_FILES,
  LIST_NAMES,
  SINGLE_FILES,
  SINGLE_NAMES,
} from '../card/card-layouts';
import { APPENDIX, OBJECT_HEADER_BYTES } from '../card/card-objects';
import { needsSignature } from '../card/decode-card';
import { activityChange } from '../format/activity-word';
import { type Generation, writeAll } from '../format/field';
import { CARD_TYPE } from '../format/records';
import { type Signer, type Signers, UNSIGNED } from './authority';

/** Everything is oldest first. What a ring cannot hold is lost, as on a real card. */
export type ApplicationContent = Partial<layouts.CardSingles> & { days?: CardDay[] } & {
  [K in keyof CardRecords]?: CardRecords[K][];
};

export interface CardContent {
  generation: Generation;
  holder: layouts.CardHolder;
  gen1: ApplicationContent;
  /** By default the same as `gen1`. */
  gen2?: ApplicationContent;
  activityBytes?: number;
  /** Where in the ring of activities the oldest day begins. */
  oldestDayAt?: number;
}

const EVENTS_PER_TYPE = 12;
const FAULTS_PER_TYPE = 24;
const STRUCTURE = { gen1: 0, gen2v1: 0x0100, gen2v2: layouts.GEN2_V2_STRUCTURE };

type Capacities = Partial<Record<keyof CardRecords, number>>;
const GEN1: Capacities = {
  events: 6 * EVENTS_PER_TYPE,
  faults: 2 * FAULTS_PER_TYPE,
  vehicles: 200,
  places: 112,
  specificConditions: 56,
};
const GEN2_V1: Capacities = {
  ...GEN1,
  events: 11 * EVENTS_PER_TYPE,
  specificConditions: 112,
  unitsUsed: 200,
  gnssPositions: 336,
};
const GEN2_V2: Capacities = {
  ...GEN2_V1,
  placeAuthentications: 112,
  gnssAuthentications: 336,
  borderCrossings: 1120,
  loadOperations: 1624,
  loadTypes: 336,
};
/** How many records each list has room for. A generation lacks the lists that it does not name. */
const CAPACITIES: Record<Generation, Capacities> = { gen1: GEN1, gen2v1: GEN2_V1, gen2v2: GEN2_V2 };

type CardFiles = [id: number, value: Buffer | undefined][];

export function encodeCard(card: CardContent, signers: Signers = UNSIGNED): Buffer {
  const { generation, gen1, gen2 = gen1 } = card;
  const chip: CardFiles = [
    [FILE_ID.icc, Buffer.alloc(layouts.icc.size('gen1'))],
    [FILE_ID.chip, Buffer.alloc(layouts.chip.size('gen1'))],
  ];
  return Buffer.concat([
    ...objectsOf([...chip, ...filesOf(card, gen1, 'gen1', signers.gen1)], 0, signers.gen1),
    ...(generation === 'gen1'
      ? []
      : objectsOf(filesOf(card, gen2, generation, signers.gen2), APPENDIX.gen2, signers.gen2)),
  ]);
}

export function cardObject(id: number, appendix: number, value: Buffer): Buffer {
  const header = Buffer.alloc(OBJECT_HEADER_BYTES);
  header.writeUInt16BE(id);
  header.writeUInt8(appendix, 2);
  header.writeUInt16BE(value.length, 3);
  return Buffer.concat([header, value]);
}

function objectsOf(files: CardFiles, appendix: number, signer: Signer): Buffer[] {
  return files.flatMap(([id, value]) => {
    if (!value) return [];
    const signature = needsSignature(id)
      ? [cardObject(id, appendix | APPENDIX.signature, signer.sign(value))]
      : [];
    return [cardObject(id, appendix, value), ...signature];
  });
}

function filesOf(
  card: CardContent,
  content: ApplicationContent,
  generation: Generation,
  signer: Signer,
): CardFiles {
  const { activityBytes = 13_776, oldestDayAt = 0 } = card;
  const { link, memberState, equipment } = signer.certificates;
  const capacities = CAPACITIES[generation];
  const application = {
    vehicles: 0,
    places: 0,
    ...capacities,
    cardType: CARD_TYPE.driver,
    structureVersion: STRUCTURE[generation],
    eventsPerType: EVENTS_PER_TYPE,
    faultsPerType: FAULTS_PER_TYPE,
    activityBytes,
  };
  const singles = SINGLE_NAMES.map((name): CardFiles[number] => {
    const { id, layout } = SINGLE_FILES[name];
    const value = content[name];
    return [
      id,
      value ? writeAll<unknown>(layout, [value], generation) : Buffer.alloc(layout.size(generation)),
    ];
  });
  const lists = LIST_NAMES.filter((name) => name in capacities).map((name): CardFiles[number] => [
    LIST_FILES[name].id,
    recordRing(name, content[name] ?? [], generation),
  ]);
  return [
    [FILE_ID.application, writeAll(layouts.application, [application], generation)],
    [generation === 'gen1' ? FILE_ID.cardCertificate : FILE_ID.signingCertificate, equipment],
    [FILE_ID.memberStateCertificate, memberState],
    [FILE_ID.linkCertificate, link],
    [FILE_ID.identification, writeAll(layouts.identification, [card.holder], generation)],
    [FILE_ID.days, activityRing(content.days ?? [], activityBytes, oldestDayAt)],
    ...singles,
    ...lists,
  ];
}

function recordRing<K extends keyof CardRecords>(
  name: K,
  records: CardRecords[K][],
  generation: Generation,
): Buffer {
  const { pointer, layout } = LIST_FILES[name];
  const capacity = CAPACITIES[generation][name] ?? 0;
  const [start, size] = [pointer.size(generation), layout.size(generation)];
  const bytes = Buffer.alloc(start + capacity * size);
  if (start > 0) bytes.writeUIntBE(Math.max(records.length - 1, 0) % capacity, 0, start);
  for (let i = Math.max(records.length - capacity, 0); i < records.length; i++) {
    layout.write({ bytes, at: start + (i % capacity) * size, generation }, records[i]);
  }
  return bytes;
}

function activityRing(days: CardDay[], size: number, oldestAt: number): Buffer {
  const lengthOf = ({ changes }: CardDay): number => DAY_HEADER_BYTES + 2 * changes.length;
  let room = size;
  const kept = days.slice(days.findLastIndex((day) => (room -= lengthOf(day)) < 0) + 1);
  const records = kept.map((day, i) => {
    const previousLength = i > 0 ? lengthOf(kept[i - 1]) : 0;
    const header = { ...day, previousLength, length: lengthOf(day), midnight: day.date };
    return Buffer.concat([
      writeAll(layouts.dayHeader, [header], 'gen1'),
      writeAll(activityChange, day.changes, 'gen1'),
    ]);
  });

  const newestAt = records.slice(0, -1).reduce((at, record) => at + record.length, oldestAt) % size;
  const pointers = Buffer.alloc(POINTER_BYTES);
  pointers.writeUInt16BE(oldestAt);
  pointers.writeUInt16BE(newestAt, 2);
  const straight = Buffer.concat([...records, Buffer.alloc(size)], size);
  return Buffer.concat([pointers, straight.subarray(size - oldestAt), straight.subarray(0, size - oldestAt)]);
}
