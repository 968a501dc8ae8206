// The layout is in Kafka's documentation, under "Protocol".
import type { Connection } from 'kafkajs/src/cluster';
import Decoder from 'kafkajs/src/protocol/decoder';
import type { OutgoingBatch, Stamp } from './outgoing-batch';
import { WireWriter } from './wire-writer';

export interface Stamped extends Stamp {
  batch: OutgoingBatch;
  /** The broker's last answer. Zero means that every in-sync replica has the batch. */
  errorCode?: number;
}

const PRODUCE = 0;
/** From version 3 to this one, a request is the same. */
const NEWEST_VERSION = 7;
const NO_TRANSACTION = -1;
const ALL_REPLICAS = -1;
const REPLICATION_TIMEOUT_MS = 30_000;
/** The fixed fields of a request, and more than those of a topic and partition. */
const FRAME_BYTES = 32;

/** Sends batches to their leader, and notes its answer in each. */
export async function produce(connection: Connection, batches: Stamped[]): Promise<void> {
  const correlationId = connection.nextCorrelationId();
  const apiVersion = Math.min(NEWEST_VERSION, connection.versions[PRODUCE].maxVersion);
  const request = writeRequest(apiVersion, correlationId, connection.clientId, batches);
  const { payload } = await new Promise<{ payload: Buffer }>((resolve, reject) => {
    connection.failIfNotConnected();
    connection.requestQueue.push({
      entry: { apiKey: PRODUCE, apiName: 'Produce', apiVersion, correlationId, resolve, reject },
      expectResponse: true,
      sendRequest: () => connection.socket.write(request),
    });
  });

  const response = new Decoder(payload);
  for (let topics = response.readInt32(); topics > 0; topics--) {
    const topic = response.readString();
    for (let partitions = response.readInt32(); partitions > 0; partitions--) {
      const partition = response.readInt32();
      batches.find(({ batch }) => batch.partition === partition && batch.topic === topic)!.errorCode =
        response.readInt16();
      // The batch's offset and time, and the partition's first offset.
      response.forward(apiVersion >= 5 ? 24 : 16);
    }
  }
  connection.requestQueue.maybeThrottle(response.readInt32());
}

function writeRequest(version: number, correlationId: number, clientId: string, batches: Stamped[]): Buffer {
  const room = batches.reduce(
    (sum, { batch }) => sum + FRAME_BYTES + batch.topic.length + batch.wireBytes,
    FRAME_BYTES + Buffer.byteLength(clientId),
  );
  const out = new WireWriter(Buffer.allocUnsafe(room));
  const topics = new Set(batches.map(({ batch }) => batch.topic));
  out.int32(0).int16(PRODUCE).int16(version).int32(correlationId).string(clientId);
  out.int16(NO_TRANSACTION).int16(ALL_REPLICAS).int32(REPLICATION_TIMEOUT_MS).int32(topics.size);
  for (const topic of topics) {
    const share = batches.filter(({ batch }) => batch.topic === topic);
    out.string(topic).int32(share.length);
    for (const stamped of share) {
      const { batch } = stamped;
      batch.write(out.int32(batch.partition).int32(batch.wireBytes), stamped);
    }
  }
  out.bytes.writeInt32BE(out.at - 4);
  return out.written;
}
