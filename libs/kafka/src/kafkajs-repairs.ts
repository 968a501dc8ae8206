// kafkajs 2.2.4 is its last release, so what it gets wrong is put right here, once, on its own prototypes.
import KafkaBatch from 'kafkajs/src/consumer/batch';
import RequestQueue from 'kafkajs/src/network/requestQueue';

// Every connection re-arms a 1 ms timer for ever, even with nothing to send: 4% of a core each.
const { scheduleCheckPendingRequests } = RequestQueue.prototype;
RequestQueue.prototype.scheduleCheckPendingRequests = function () {
  if (this.pending.length > 0) scheduleCheckPendingRequests.call(this);
};

// A fetch that holds only transaction markers never reaches `eachBatch`, so a stored position could never
// catch up with the end of such a topic.
KafkaBatch.prototype.isEmptyDueToFiltering = () => false;
KafkaBatch.prototype.isEmpty = function () {
  return this.rawMessages.length === 0;
};
