declare module 'kafkajs/src/network/requestQueue' {
  export default class RequestQueue {
    pending: unknown[];
    scheduleCheckPendingRequests: (this: RequestQueue) => void;
  }
}

declare module 'kafkajs/src/consumer/batch' {
  import type { KafkaMessage } from 'kafkajs';

  export default class KafkaBatch {
    fetchedOffset: string;
    /** All that was fetched, which may begin before `fetchedOffset`. */
    rawMessages: KafkaMessage[];
    /** From `fetchedOffset` on, with transaction markers and aborted records. */
    messagesWithinOffset: KafkaMessage[];
    isEmpty: (this: KafkaBatch) => boolean;
    isEmptyDueToFiltering: (this: KafkaBatch) => boolean;
  }
}

declare module 'kafkajs/src/protocol/encoder' {
  export default class Encoder {
    constructor(initialBytes: number);
    readonly buffer: Buffer;
    writeInt8(value: number): this;
    writeInt16(value: number): this;
    writeInt32(value: number): this;
    /** An object is one of kafkajs's own 64-bit numbers. */
    writeInt64(value: number | string | object): this;
    writeString(value: string | null): this;
    /** Without a length. */
    writeBuffer(value: Buffer): this;
  }
}

declare module 'kafkajs/src/protocol/requests/produce' {
  import type { CompressionTypes, Message } from 'kafkajs';

  export interface PartitionData {
    partition: number;
    firstSequence?: number;
    messages: Message[];
  }

  export interface ProduceOptions {
    acks: number;
    timeout: number;
    compression?: CompressionTypes;
    transactionalId?: string | null;
    producerId?: number | string | object;
    producerEpoch?: number;
    topicData: { topic: string; partitions: PartitionData[] }[];
  }

  const produce: {
    protocol: (api: {
      version: number;
    }) => (options: ProduceOptions) => { request: object; response: object };
  };
  export default produce;
}

declare module 'crc-32/crc32c' {
  export { buf } from 'crc-32';
}
