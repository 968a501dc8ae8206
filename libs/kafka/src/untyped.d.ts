declare module 'kafkajs/src/network/requestQueue' {
  export default class RequestQueue {
    pending: unknown[];
    scheduleCheckPendingRequests: (this: RequestQueue) => void;
    inflight: Map<number, { sentAt: number; requestTimeout: number; timeoutRequest(): void }>;
    requestTimeoutIntervalId?: NodeJS.Timeout;
    scheduleRequestTimeoutCheck: (this: RequestQueue) => void;
    isConnected(): boolean;
    destroy(): void;
    push(request: { entry: object; expectResponse: boolean; sendRequest(): void }): void;
    fulfillRequest(response: { size: number; correlationId: number; payload: Buffer }): void;
    maybeThrottle(ms: number): void;
  }
}

declare module 'kafkajs/src/cluster' {
  import type { Socket } from 'node:net';
  import type { PartitionMetadata } from 'kafkajs';
  import type RequestQueue from 'kafkajs/src/network/requestQueue';

  export interface Connection {
    clientId: string;
    /** What the broker speaks, by the number of a request. */
    versions: Record<number, { maxVersion: number }>;
    sasl: object | null;
    socket: Socket;
    requestQueue: RequestQueue;
    isConnected(): boolean;
    isAuthenticated(): boolean;
    authenticate(): Promise<void>;
    failIfNotConnected(): void;
    nextCorrelationId(): number;
  }

  interface Broker {
    connectionPool: { getConnection(): Promise<Connection> };
    initProducerId(request: {
      transactionTimeout: number;
    }): Promise<{ producerId: string; producerEpoch: number }>;
  }

  export default class Cluster {
    constructor(options: object);
    targetTopics: Set<string>;
    retrier<T>(work: () => Promise<T>): Promise<T>;
    connect(): Promise<void>;
    disconnect(): Promise<void>;
    refreshMetadata(): Promise<void>;
    findTopicPartitionMetadata(topic: string): PartitionMetadata[];
    findBroker(node: { nodeId: number }): Promise<Broker>;
    findControllerBroker(): Promise<Broker>;
  }
}

declare module 'kafkajs/src/network/connection' {
  import type RequestQueue from 'kafkajs/src/network/requestQueue';

  export default class Connection {
    requestQueue: RequestQueue;
    processData: (this: Connection, frame: Buffer) => void;
  }
}

declare module 'kafkajs/src/protocol/decoder' {
  export default class Decoder {
    constructor(bytes: Buffer);
    forward(bytes: number): void;
    readInt16(): number;
    readInt32(): number;
    readInt64(): { toString(): string };
    readString(): string;
    readBytes(): Buffer | null;
    readArray<T>(readItem: () => T): T[];
  }
}

declare module 'kafkajs/src/protocol/error' {
  export function createErrorFromCode(code: number | undefined): Error;
}

declare module 'kafkajs/src/protocol/requests/fetch' {
  const fetch: {
    protocol: (api: { version: number }) => (options: object) => { response: object };
  };
  export default fetch;
}

declare module 'crc-32/crc32c' {
  export { buf } from 'crc-32';
}
