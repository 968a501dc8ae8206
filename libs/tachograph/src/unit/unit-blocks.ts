// A block is `76 | TREP | body`, with no length: it can only be passed by walking it.
import { type Field, type Generation, readAll } from '../format/field';
import { type FileWarning, hexCode, refuseTooMany, warn } from '../problems';
import type { Certificates } from '../signatures/check-signatures';
import {
  ARRAY_TYPE,
  arrayHeader,
  BLOCK_MARK,
  type BlockKind,
  type BlockRecords,
  BLOCKS,
  GEN1_CERTIFICATE_BYTES,
  GEN1_SIGNATURE_BYTES,
  INTERFACE_VERSION_TREP,
  type SectionName,
  SECTIONS,
} from './unit-layouts';

interface BlockType {
  kind: BlockKind;
  generation: Generation;
}

interface Body {
  records: BlockRecords;
  certificates: Certificates;
  /** What the signature covers. */
  data: Buffer;
  signature?: Buffer;
  /** The body's length. */
  size: number;
}

export interface UnitBlock extends BlockType, Body {
  trep: number;
  offset: number;
}

/** Newest first, so that the speed block, whose code did not change, counts as the older version. */
const BLOCK_TYPES = new Map<number, BlockType>(
  (['gen2v2', 'gen2v1', 'gen1'] as const).flatMap((generation) =>
    (Object.keys(BLOCKS) as BlockKind[]).map((kind) => [BLOCKS[kind].trep[generation], { kind, generation }]),
  ),
);

const INTERFACE_VERSION_BYTES = 4;
const ARRAY_HEADER_BYTES = arrayHeader.size('gen2v1');

/** The whole blocks, up to the first that is unknown or cut short. */
export function splitUnitBlocks(bytes: Buffer, warnings: FileWarning[]): UnitBlock[] {
  const blocks: UnitBlock[] = [];
  let recordCount = 0;
  let offset = bytes[1] === INTERFACE_VERSION_TREP ? INTERFACE_VERSION_BYTES : 0;
  while (offset < bytes.length) {
    const trep = bytes[offset + 1];
    const type = bytes[offset] === BLOCK_MARK ? BLOCK_TYPES.get(trep) : undefined;
    if (!type) {
      warn(warnings, offset, `The last ${bytes.length - offset} bytes are no known block and were not read`);
      break;
    }
    const rest = bytes.subarray(offset + 2);
    const body =
      type.generation === 'gen1'
        ? readGen1Body(rest, type.kind)
        : readGen2Body(rest, type.kind, (at, problem) => warn(warnings, offset + 2 + at, problem));
    if (!body) {
      warn(warnings, offset, `Block ${hexCode(trep, 2)} is cut short or damaged, and reading ended there`);
      break;
    }
    blocks.push({ ...type, ...body, trep, offset });
    for (const list of Object.values(body.records)) recordCount += list.length;
    refuseTooMany('parts', blocks.length);
    refuseTooMany('records', recordCount);
    offset += 2 + body.size;
  }
  return blocks;
}

function readGen1Body(bytes: Buffer, kind: BlockKind): Body | undefined {
  const dataStart = kind === 'overview' ? 2 * GEN1_CERTIFICATE_BYTES : 0;
  const records: Record<string, unknown[]> = {};
  let at = dataStart;
  for (const name of BLOCKS[kind].sections) {
    const { layout, gen1CountBytes } = SECTIONS[name];
    if (gen1CountBytes === undefined) continue;
    const start = at + gen1CountBytes;
    if (start > bytes.length) return undefined;
    const count = gen1CountBytes === 0 ? 1 : bytes.readUIntBE(at, gen1CountBytes);
    at = start + count * layout.size('gen1');
    records[name] = readAll<unknown>(layout, bytes.subarray(start, at), 'gen1');
  }
  const size = at + GEN1_SIGNATURE_BYTES;
  if (size > bytes.length) return undefined;
  const certificates = {
    memberState: bytes.subarray(0, dataStart / 2),
    equipment: bytes.subarray(dataStart / 2, dataStart),
  };
  return {
    records,
    certificates,
    data: bytes.subarray(dataStart, at),
    signature: bytes.subarray(at, size),
    size,
  };
}

/** A run of arrays, each a header and its records, of which the signature is the last. */
function readGen2Body(
  bytes: Buffer,
  kind: BlockKind,
  warnAt: (at: number, problem: string) => void,
): Body | undefined {
  const records: Record<string, unknown[]> = {};
  const certificates: Certificates = {};
  let dataStart = 0;
  for (let at = 0; at + ARRAY_HEADER_BYTES <= bytes.length;) {
    const { type, stride, count } = arrayHeader.read({ bytes, at, generation: 'gen2v1' });
    const end = at + ARRAY_HEADER_BYTES + stride * count;
    if (end > bytes.length) return undefined;
    const array = bytes.subarray(at + ARRAY_HEADER_BYTES, end);

    if (type === ARRAY_TYPE.signature) {
      const signature = count > 0 ? array : undefined;
      return { records, certificates, data: bytes.subarray(dataStart, at), signature, size: end };
    }
    // Only certificates that lead the block are outside the signature, so no record can slip in before them.
    if (
      at === dataStart &&
      (type === ARRAY_TYPE.memberStateCertificate || type === ARRAY_TYPE.unitCertificate)
    ) {
      certificates[type === ARRAY_TYPE.unitCertificate ? 'equipment' : 'memberState'] = array;
      dataStart = end;
    }
    const name = sectionOf(kind, type, stride);
    if (name && count > 0) {
      const layout: Field<unknown> = SECTIONS[name].layout;
      const generation = (['gen2v2', 'gen2v1'] as const).find((version) => layout.size(version) <= stride);
      if (generation) records[name] = readAll(layout, array, generation, stride);
      else warnAt(at, `Records of type ${hexCode(type, 2)} are too short and were skipped`);
    }
    at = end;
  }
  return undefined;
}

function sectionOf(kind: BlockKind, type: number, stride: number): SectionName | undefined {
  const name = BLOCKS[kind].sections.find((candidate) => SECTIONS[candidate].type === type);
  if (name !== 'registration' && name !== 'registrationNumber') return name;
  // Units use either type for either record, so only the size tells whether the nation is there.
  return stride >= SECTIONS.registration.layout.size('gen2v2') ? 'registration' : 'registrationNumber';
}
