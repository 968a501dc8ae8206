// kafkajs 2.2.4 is its last release, so what it gets wrong is put right here, once, on its own prototypes.
import Connection from 'kafkajs/src/network/connection';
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

// It keeps half a response from a connection that broke, and puts it before the next one's. Our sockets give whole ones.
Connection.prototype.processData = function (frame) {
  const [size, correlationId] = [frame.readInt32BE(0), frame.readInt32BE(4)];
  this.requestQueue.fulfillRequest({ size, correlationId, payload: frame.subarray(8) });
};
