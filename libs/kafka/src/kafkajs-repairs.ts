// kafkajs 2.2.4 is its last release, so what it gets wrong is put right here, once, on its own prototypes.
import RequestQueue from 'kafkajs/src/network/requestQueue';

// Every connection re-arms a 1 ms timer for ever, even with nothing to send: 4% of a core each.
const { scheduleCheckPendingRequests } = RequestQueue.prototype;
RequestQueue.prototype.scheduleCheckPendingRequests = function () {
  if (this.pending.length > 0) scheduleCheckPendingRequests.call(this);
};

// It also wakes ten times a second to look for requests that have timed out, which takes half a minute.
RequestQueue.prototype.scheduleRequestTimeoutCheck = function () {
  this.destroy();
  this.requestTimeoutIntervalId = setInterval(() => {
    for (const request of this.inflight.values())
      if (Date.now() - request.sentAt > request.requestTimeout) request.timeoutRequest();
    if (!this.isConnected()) this.destroy();
  }, 1000);
};
