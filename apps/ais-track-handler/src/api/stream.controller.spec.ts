import { EventEmitter } from 'node:events';
import type { Listener } from './live-tracks';
import { StreamController } from './stream.controller';

const MEGABYTE = [{ track: {}, json: 'x'.repeat(1e6) }];

async function open() {
  const listeners = new Set<Listener>();
  const live = {
    listenerCount: 0,
    add: async (one) => listeners.add(one),
    remove: (one) => listeners.delete(one),
  };
  const raw = Object.assign(new EventEmitter(), { destroy: () => raw.emit('close') });
  let events;
  const reply = { raw, type: () => reply, headers: () => reply, send: (stream) => (events = stream) };
  await new StreamController(live as never).follow({}, reply as never);
  const publish = async (megabytes) => {
    for (let sent = 0; sent < megabytes; sent++) {
      for (const listener of listeners) listener.update(MEGABYTE);
      await new Promise(setImmediate);
    }
  };
  return { events, listeners, publish, raw };
}

it('drops a client once it has left 16 MB unread', async () => {
  const { listeners, publish } = await open();

  await publish(16);
  expect(listeners.size).toBe(1);
  await publish(3);
  expect(listeners.size).toBe(0);
});

it('keeps a client that reads, however much it gets', async () => {
  const { events, listeners, publish, raw } = await open();
  let bytes = 0;
  events.on('data', (chunk) => (bytes += chunk.length));

  await publish(30);

  expect([listeners.size, Math.floor(bytes / 1e6)]).toEqual([1, 30]);
  raw.destroy();
});
