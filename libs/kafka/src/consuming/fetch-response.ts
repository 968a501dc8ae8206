// Reads Fetch responses, versions 4 to 11, in place of kafkajs's own code. That spends a microsecond on each record,
// knows only gzip, overflows the stack on a large batch, and hands nothing on where it fetched only markers.
import type { Batch } from 'kafkajs';
import Decoder from 'kafkajs/src/protocol/decoder';
import fetch from 'kafkajs/src/protocol/requests/fetch';
import { FetchedBatches } from './fetched-batches';

/** To kafkajs, all that it fetched of a partition is one message, at the last offset. */
interface StandIn {
  offset: string;
  batches: FetchedBatches;
}

const { protocol } = fetch;
fetch.protocol = (api) => (options) => {
  const exchange = protocol(api)(options);
  const decode = (payload: Buffer): object => readResponse(new Decoder(payload), api.version);
  return { ...exchange, response: { ...exchange.response, decode } };
};

export function fetchedIn(batch: Batch): { fromOffset: number; batches: FetchedBatches } {
  const { fetchedOffset, messages } = batch as unknown as { fetchedOffset: string; messages: StandIn[] };
  return { fromOffset: Number(fetchedOffset), batches: messages[0].batches };
}

function readResponse(response: Decoder, version: number): object {
  const clientSideThrottleTime = response.readInt32();
  // The error and the id of a fetch session, which kafkajs does not use.
  if (version >= 7) response.forward(6);
  const responses = response.readArray(() => ({
    topicName: response.readString(),
    partitions: response.readArray(() => readPartition(response, version)),
  }));
  return { clientSideThrottleTime, responses };
}

function readPartition(response: Decoder, version: number): object {
  const int64 = (): number => Number(response.readInt64().toString());
  const [partition, errorCode, highWatermark] = [response.readInt32(), response.readInt16(), String(int64())];
  // The last stable offset, and the first that is still held.
  response.forward(version >= 5 ? 16 : 8);
  const aborted = response.readArray(() => ({ producerId: int64(), firstOffset: int64() }));
  const preferredReadReplica = version >= 11 ? response.readInt32() : undefined;
  const batches = new FetchedBatches(response.readBytes() ?? Buffer.alloc(0), aborted);
  const messages: StandIn[] = batches.end ? [{ offset: String(batches.end.nextOffset - 1), batches }] : [];
  return { partition, errorCode, highWatermark, preferredReadReplica, messages };
}
