// Preloaded into an app, and its threads: writes the address of each connection that it opens to standard error.
const { subscribe } = require('node:diagnostics_channel');
const { writeSync } = require('node:fs');

subscribe('net.client.socket', ({ socket }) => {
  socket.on('lookup', (_error, _address, _family, host) => writeSync(2, `connects to ${host}\n`));
  socket.on('connectionAttempt', (address, port) => writeSync(2, `connects to ${address}:${port}\n`));
});
