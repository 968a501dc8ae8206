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
