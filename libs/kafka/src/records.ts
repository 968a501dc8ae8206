export interface TopicPartition {
  topic: string;
  partition: number;
}

export interface IncomingRecord {
  /** Offsets rise, with gaps. They stay far below 2^53. */
  offset: number;
  appendedAtMs: number;
  readonly key: Buffer | null;
  value: Buffer | null;
  /** Of headers that share a name, the last. */
  readonly headers: Readonly<Record<string, Buffer | null>>;
}

export interface OutgoingRecord {
  topic: string;
  key?: string | Buffer;
  value: string | Buffer;
  headers?: Record<string, string | Buffer>;
  /** Unset: by the key's hash, as the Java client would choose. */
  partition?: number;
}

/**
 * How far a partition has been handled. A recreated topic counts its offsets from 0 again, so the offset alone
 * would pass its records off as old ones: the time tells them apart.
 */
export interface Position {
  nextOffset: number;
  /** The newest append time before `nextOffset`. */
  appendedAtMs: number;
}

/** A position whose time may be unknown, as when another tool has set the group's offset. */
export type LoosePosition = Pick<Position, 'nextOffset'> & Partial<Position>;

/** Whole records of one partition, in order. It is empty where only transaction markers were fetched. */
export interface Batch extends TopicPartition {
  group: string;
  records: IncomingRecord[];
  /** The position after this batch, markers included. */
  end: Position;
  /** How many offsets lie beyond it. */
  lag: number;
}

/** The largest key and value that a broker with default settings takes, less room for framing and headers. */
export const MAX_RECORD_BYTES = 1_000_000;

export function isUnseen(
  record: Pick<IncomingRecord, 'offset' | 'appendedAtMs'>,
  position?: Position,
): boolean {
  return !position || record.offset >= position.nextOffset || record.appendedAtMs > position.appendedAtMs;
}

/** Cuts a batch before its record `index`, which must be neither the first nor beyond the last. */
export function splitBatch(batch: Batch, index: number): [Batch, Batch] {
  const [head, tail] = [batch.records.slice(0, index), batch.records.slice(index)];
  const appendedAtMs = head.reduce((newest, record) => Math.max(newest, record.appendedAtMs), 0);
  return [
    { ...batch, records: head, end: { nextOffset: tail[0].offset, appendedAtMs } },
    { ...batch, records: tail },
  ];
}

/** Cuts a batch into parts whose values hold at most `maxBytes`, or are a single one. */
export function* partsOf(batch: Batch, maxBytes: number): Generator<Batch> {
  let rest = batch;
  for (;;) {
    let bytes = 0;
    const cut = rest.records.findIndex(
      ({ value }, index) => (bytes += value?.length ?? 0) > maxBytes && index > 0,
    );
    if (cut < 0) break;
    const [head, tail] = splitBatch(rest, cut);
    yield head;
    rest = tail;
  }
  yield rest;
}

export function partitionKey({ topic, partition }: TopicPartition): string {
  return `${topic}/${partition}`;
}
