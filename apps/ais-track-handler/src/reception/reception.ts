import type { AisDecoder, PackedMessage, Rejection } from '@trimodal/ais';
import type { IncomingRecord } from '@trimodal/kafka';

/** One batch of records, decoded. With its tracks as they were before, it fixes all that is published for it. */
export interface Reception {
  id: string;
  timestamp: string;
  partition: number;
  /** How many recent messages a track keeps. */
  publishedHistory: number;
  lines: number;
  ignored: number;
  messages: [id: string, mmsi: number, message: PackedMessage][];
  rejections: (Rejection & { id: string })[];
}

export interface Decoding {
  reception: Reception;
  /** Each sender, and when Kafka got its last message. */
  heardAtMs: Map<number, number>;
  /** The UTC days of the messages, as YYYY-MM-DD. */
  days: Set<string>;
}

/** `decoder` must pack its messages. It is left holding the fragments that still wait. */
export function decodeRecords(
  decoder: AisDecoder,
  records: IncomingRecord[],
  context: Pick<Reception, 'timestamp' | 'partition' | 'publishedHistory'>,
): Decoding {
  // A recreated topic repeats offsets, but not their times.
  const idOf = ({ offset, appendedAtMs }: IncomingRecord): string =>
    `${context.partition}-${offset}-${appendedAtMs}`;
  const reception: Reception = {
    ...context,
    id: idOf(records[0]),
    lines: 0,
    ignored: 0,
    messages: [],
    rejections: [],
  };
  const heardAtMs = new Map<number, number>();
  const days = new Set<string>();

  for (const record of records) {
    const { key, value, appendedAtMs } = record;
    const id = idOf(record);
    const decoded = decoder.decode({ value: value ?? '', key: key?.toString(), timeMs: appendedAtMs });
    reception.lines += decoded.lines;
    reception.ignored += decoded.ignored;
    decoded.messages.forEach(({ mmsi, receivedAt }, index) => {
      reception.messages.push([`${id}-${index}`, mmsi, decoded.packed[index]]);
      heardAtMs.set(mmsi, appendedAtMs);
      days.add(receivedAt!.slice(0, 'YYYY-MM-DD'.length));
    });
    decoded.rejections.forEach((rejection, index) => {
      reception.rejections.push({ ...rejection, id: `${id}-${index}-rejected` });
    });
  }
  return { reception, heardAtMs, days };
}
