// kafkajs 2.2.4 is its last release, so what it gets wrong is put right here, once, on its own prototypes.
import RequestQueue from 'kafkajs/src/network/requestQueue';

// Every connection re-arms a 1 ms timer for ever, even with nothing to send: 4% of a core each.
const { scheduleCheckPendingRequests } = RequestQueue.prototype;
RequestQueue.prototype.scheduleCheckPendingRequests = function () {
  if (this.pending.length > 0) scheduleCheckPendingRequests.call(this);
};
