import { CARD_SLOTS } from '@trimodal/events';
import { isOrdered } from '../format/activity-word';
import { type FileWarning, hexCode, UnreadableFileError, warn } from '../problems';
import { checkSignatures } from '../signatures/check-signatures';
import type { RootKey } from '../signatures/root-key';
import { DAY_LISTS, recordedUntil, UNIT_LISTS, type UnitDay, type UnitFile } from './unit';
import { splitUnitBlocks, type UnitBlock } from './unit-blocks';
import type { SectionName, UnitRecords } from './unit-layouts';

export function decodeUnit(bytes: Buffer, rootKeys: readonly RootKey[]): UnitFile {
  const warnings: FileWarning[] = [];
  const blocks = splitUnitBlocks(bytes, warnings);
  if (blocks.length === 0) {
    throw new UnreadableFileError('is not a tachograph download, or breaks off inside its first block');
  }
  const first = <K extends SectionName>(name: K): UnitRecords[K] | undefined => recordsOf(blocks, name)[0];
  const unit: UnitFile = {
    kind: 'vu',
    generation: blocks.map((block) => block.generation).reduce((a, b) => (a > b ? a : b)),
    vin: first('vin'),
    nation: first('registration')?.nation,
    registration: first('registration')?.registration ?? first('registrationNumber'),
    downloadedAt: first('downloadedAt'),
    downloadableFrom: first('downloadable')?.from,
    downloadableTo: first('downloadable')?.to,
    slotStatus: first('slotStatus'),
    previousDownload: first('previousDownload'),
    overspeedControl: first('overspeedControl'),
    identification: first('identification'),
    blocks: blocks.map(({ trep }) => hexCode(trep, 2)),
    days: readDays(blocks, warnings),
    ...listsOf(blocks, UNIT_LISTS),
    signatures: [],
    warnings,
  };

  unit.signatures = checkSignatures(
    {
      scheme: unit.generation === 'gen1' ? 'gen1' : 'gen2',
      certificates: blocks.find(({ kind }) => kind === 'overview')?.certificates ?? {},
      parts: blocks.map(({ kind, offset, data, signature }) => ({ part: kind, offset, data, signature })),
      downloadedAt: unit.downloadedAt ?? recordedUntil(unit),
    },
    rootKeys,
  );
  return unit;
}

function recordsOf<K extends SectionName>(blocks: UnitBlock[], name: K): UnitRecords[K][] {
  return blocks.flatMap(({ records }): UnitRecords[K][] => records[name] ?? []);
}

function listsOf<K extends SectionName>(
  blocks: UnitBlock[],
  names: readonly K[],
): { [Name in K]: UnitRecords[Name][] } {
  const lists = Object.fromEntries(names.map((name) => [name, recordsOf(blocks, name)]));
  return lists as { [Name in K]: UnitRecords[Name][] };
}

function readDays(blocks: UnitBlock[], warnings: FileWarning[]): UnitDay[] {
  const days: UnitDay[] = [];
  const dates = new Set<string>();
  for (const block of blocks.filter(({ kind }) => kind === 'activities')) {
    const datedAt = block.records.date?.[0];
    if (!datedAt) {
      warn(warnings, block.offset, 'A day of activities has no date and was skipped');
      continue;
    }
    const date = datedAt.slice(0, 10);
    const odometerKm = block.records.odometerKm?.[0] ?? null;
    const day = { date, datedAt, odometerKm, ...listsOf([block], DAY_LISTS) };
    if (dates.has(date)) {
      warn(warnings, block.offset, `${date} comes again, and only its last activities count`);
    } else if (!CARD_SLOTS.every((slot) => isOrdered(day.changes.filter((change) => change.slot === slot)))) {
      warn(warnings, block.offset, `The activities of ${date} are not in time order`);
    }
    dates.add(date);
    days.push(day);
  }
  return days;
}
