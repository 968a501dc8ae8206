import type { Field, Generation } from '../format/field';
import { CARD_TYPE } from '../format/records';
import { type FileWarning, hexCode, UnreadableFileError, warn } from '../problems';
import { checkSignatures, type SignatureCheck } from '../signatures/check-signatures';
import type { RootKey } from '../signatures/root-key';
import { readActivityRing } from './activity-ring';
import { type CardApplication, cardDownloadedAt, type CardFile } from './card';
import * as layouts from './card-layouts';
import { FILE_ID, LIST_FILES, LIST_NAMES, SINGLE_FILES, SINGLE_NAMES } from './card-layouts';
import { type CardObject, splitCardObjects } from './card-objects';

/** The names of the files that this decoder knows, by id. */
const FILE_NAMES = new Map<number, string>([
  ...Object.entries(FILE_ID).map(([name, id]) => [id, name] as const),
  ...Object.entries({ ...SINGLE_FILES, ...LIST_FILES }).map(([name, { id }]) => [id, name] as const),
]);

/** The files of one application, by id. */
interface Side {
  name: 'gen1' | 'gen2';
  objects: Map<number, CardObject>;
  /** The layouts to read with. Those of the second generation only grew by whole files. */
  generation: Generation;
}

export function decodeCard(bytes: Buffer, rootKeys: readonly RootKey[]): CardFile {
  const warnings: FileWarning[] = [];
  const objects = splitCardObjects(bytes, warnings);
  if (!objects.some(({ id, value, length }) => FILE_NAMES.has(id) && length > 0 && value.length === length)) {
    throw new UnreadableFileError('is not a tachograph download');
  }
  const gen1 = sideOf('gen1', objects, warnings);
  const gen2 = sideOf('gen2', objects, warnings);
  const sides = [gen1, gen2].filter((side) => side.objects.size > 0);
  sides.forEach(refuseOtherCards);

  const holder =
    readOne(gen2, FILE_ID.identification, layouts.identification) ??
    readOne(gen1, FILE_ID.identification, layouts.identification);
  if (!holder?.cardNumber) warn(warnings, 0, 'The card number is missing, so the data belongs to no driver');

  const card: CardFile = {
    kind: 'card',
    generation: generationOf(gen2),
    ...holder,
    icc: readOne(gen1, FILE_ID.icc, layouts.icc),
    chip: readOne(gen1, FILE_ID.chip, layouts.chip),
    applications: Object.fromEntries(sides.map((side) => [side.name, readApplication(side, warnings)])),
    signatures: [],
    warnings,
  };
  const downloadedAt = cardDownloadedAt(card);
  card.signatures = sides.flatMap((side) => checkSide(side, rootKeys, downloadedAt));
  return card;
}

function sideOf(name: Side['name'], all: CardObject[], warnings: FileWarning[]): Side {
  const objects = new Map<number, CardObject>();
  for (const object of all.filter(({ application }) => application === name)) {
    const { id, offset } = object;
    if (!FILE_NAMES.has(id)) warn(warnings, offset, `File ${hexCode(id, 4)} is unknown and was skipped`);
    else if (!objects.has(id)) objects.set(id, object);
    else warn(warnings, offset, `File ${hexCode(id, 4)} comes twice, and only the first was read`);
  }
  return { name, objects, generation: name === 'gen1' ? 'gen1' : 'gen2v2' };
}

/** Other cards use the same file ids for other layouts. */
function refuseOtherCards({ objects }: Side): void {
  const type = objects.get(FILE_ID.application)?.value[0];
  const [kind] = Object.entries(CARD_TYPE).find(([, code]) => code === type) ?? [];
  if (kind && kind !== 'driver') {
    throw new UnreadableFileError(`is a ${kind} card; only driver cards and vehicle units are read`);
  }
}

function generationOf(gen2: Side): Generation {
  if (gen2.objects.size === 0) return 'gen1';
  const version = readOne(gen2, FILE_ID.application, layouts.application)?.structureVersion ?? 0;
  return version >= layouts.GEN2_V2_STRUCTURE ? 'gen2v2' : 'gen2v1';
}

function readOne<T>({ objects, generation }: Side, id: number, layout: Field<T>): T | undefined {
  const bytes = objects.get(id)?.value;
  return bytes && bytes.length >= layout.size(generation)
    ? layout.read({ bytes, at: 0, generation })
    : undefined;
}

function readList(side: Side, name: keyof layouts.CardRecords, warnings: FileWarning[]): object[] {
  const { id, pointer, layout, isUsed } = LIST_FILES[name];
  const { objects, generation } = side;
  const object = objects.get(id);
  if (!object) return [];
  const [start, size] = [pointer.size(generation), layout.size(generation)];
  if ((object.length - start) % size !== 0) {
    warn(warnings, object.offset, `File ${hexCode(id, 4)} ends inside a record`);
  }
  const bytes = object.value;
  const entries: object[] = [];
  for (let index = 0, at = start; at + size <= bytes.length; index++, at += size) {
    if (!isUsed(bytes, at)) continue;
    const entry: object & { index?: number } = layout.read({ bytes, at, generation });
    entry.index = index;
    entries.push(entry);
  }
  return entries;
}

function readApplication(side: Side, warnings: FileWarning[]): CardApplication {
  const activities = side.objects.get(FILE_ID.days);
  const singles = SINGLE_NAMES.map((name) => {
    const { id, layout } = SINGLE_FILES[name];
    return [name, readOne<unknown>(side, id, layout)];
  });
  return {
    structure: readOne(side, FILE_ID.application, layouts.application),
    ...Object.fromEntries(singles),
    days: activities ? readActivityRing(activities, warnings) : [],
    newestVehicleIndex: readOne(side, LIST_FILES.vehicles.id, LIST_FILES.vehicles.pointer),
    newestPlaceIndex: readOne(side, LIST_FILES.places.id, LIST_FILES.places.pointer),
    ...Object.fromEntries(LIST_NAMES.map((name) => [name, readList(side, name, warnings)])),
  } as CardApplication;
}

/** Chip data and certificates are never signed, and the time of the last download only by some readers. */
export function needsSignature(id: number): boolean {
  return id >= FILE_ID.application && id < FILE_ID.cardCertificate && id !== FILE_ID.lastDownload;
}

function checkSide(side: Side, rootKeys: readonly RootKey[], downloadedAt: string | null): SignatureCheck[] {
  const { name, objects } = side;
  const parts = [...objects.values()]
    .filter(({ id, signature }) => signature ?? needsSignature(id))
    .map(({ id, offset, value, signature }) => ({
      part: `${name}.${FILE_NAMES.get(id)}`,
      offset,
      data: value,
      signature,
    }));
  const certificates = {
    link: objects.get(FILE_ID.linkCertificate)?.value,
    memberState: objects.get(FILE_ID.memberStateCertificate)?.value,
    equipment: objects.get(name === 'gen1' ? FILE_ID.cardCertificate : FILE_ID.signingCertificate)?.value,
  };
  return checkSignatures({ scheme: name, certificates, parts, downloadedAt }, rootKeys);
}
