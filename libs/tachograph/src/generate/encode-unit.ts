import { type Generation, writeAll } from '../format/field';
import { uint } from '../format/values';
import {
  ARRAY_TYPE,
  arrayHeader,
  BLOCK_MARK,
  type BlockKind,
  type BlockRecords,
  BLOCKS,
  INTERFACE_VERSION_TREP,
  type SectionName,
  SECTIONS,
} from '../unit/unit-layouts';
import { type Signer, type Signers, UNSIGNED } from './authority';

export interface UnitContent {
  generation: Generation;
  /** In stored order. Records that the generation has no place for are left out. */
  blocks: { kind: BlockKind; records: BlockRecords }[];
}

const INTERFACE_VERSION = Buffer.of(BLOCK_MARK, INTERFACE_VERSION_TREP, 1, 1);
const NOT_STORED: Record<Generation, SectionName[]> = {
  gen1: [],
  gen2v1: ['registration', 'borderCrossings', 'loadOperations'],
  gen2v2: ['registrationNumber'],
};

export function encodeUnit({ generation, blocks }: UnitContent, signers: Signers = UNSIGNED): Buffer {
  const signer = generation === 'gen1' ? signers.gen1 : signers.gen2;
  return Buffer.concat([
    ...(generation === 'gen2v2' ? [INTERFACE_VERSION] : []),
    ...blocks.flatMap(({ kind, records }) => blockOf(kind, records, generation, signer)),
  ]);
}

function blockOf(kind: BlockKind, records: BlockRecords, generation: Generation, signer: Signer): Buffer[] {
  const data = Buffer.concat(
    BLOCKS[kind].sections
      .filter((name) => !NOT_STORED[generation].includes(name))
      .flatMap((name) => sectionOf(name, records[name] ?? [], generation)),
  );
  const one = (type: number, bytes: Buffer): Buffer[] =>
    generation === 'gen1' ? [bytes] : [headerOf(type, bytes.length, 1), bytes];
  const { memberState, equipment } = signer.certificates;
  const certificates = [
    ...one(ARRAY_TYPE.memberStateCertificate, memberState),
    ...one(ARRAY_TYPE.unitCertificate, equipment),
  ];
  return [
    Buffer.of(BLOCK_MARK, BLOCKS[kind].trep[generation]),
    ...(kind === 'overview' ? certificates : []),
    data,
    ...one(ARRAY_TYPE.signature, signer.sign(data)),
  ];
}

function sectionOf(name: SectionName, records: unknown[], generation: Generation): Buffer[] {
  const { type, layout, gen1CountBytes } = SECTIONS[name];
  const size = layout.size(generation);
  const bytes = writeAll<unknown>(layout, records, generation);
  if (generation !== 'gen1') return [headerOf(type, size, records.length), bytes];
  if (gen1CountBytes === undefined) return [];
  if (gen1CountBytes === 0) return [records.length > 0 ? bytes : Buffer.alloc(size)];
  return [writeAll(uint(gen1CountBytes), [records.length], generation), bytes];
}

function headerOf(type: number, stride: number, count: number): Buffer {
  return writeAll(arrayHeader, [{ type, stride, count }], 'gen2v1');
}
