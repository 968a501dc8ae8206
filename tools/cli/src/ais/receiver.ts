// Live receivers: a TCP server to connect to, or UDP datagrams to listen for.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect, isIPv6 } from 'node:net';
import { PassThrough, type Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { systemReason } from '../system-reason';
import { copies, wholeLines } from './read-log';

/** Holds about a million lines while Kafka is away. Beyond it TCP waits, and UDP, which cannot, drops. */
const BACKLOG_BYTES = 64 * 1024 * 1024;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;
const LINE_BREAK = Buffer.from('\n');

interface Address {
  host: string;
  port: number;
}

export function isReceiverUrl(input: string): boolean {
  return /^[a-z]+:\/\//i.test(input);
}

export function notify(text: string): void {
  // On a terminal, the progress counter stands on the current line.
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${text}\n`);
}

/** Gives whole lines, all that have come since the last were taken, until `signal` aborts. */
export function listenTo(input: string, signal: AbortSignal): AsyncIterable<Buffer> {
  const url = URL.canParse(input) ? new URL(input) : undefined;
  const receive = url && { 'tcp:': receiveTcp, 'udp:': receiveUdp }[url.protocol];
  if (!receive || !url.port) throw new Error(`${input} is neither tcp://HOST:PORT nor udp://HOST:PORT`);
  const backlog = new PassThrough({ writableHighWaterMark: BACKLOG_BYTES });
  receive({ host: url.hostname.replace(/^\[|\]$/g, ''), port: Number(url.port) }, backlog, signal).then(
    () => backlog.end(),
    (error: unknown) => backlog.destroy(new Error(`cannot listen on ${input}: ${systemReason(error)}`)),
  );
  return backlog;
}

/** The end of a datagram or a connection also ends a line, so that a torn line cannot spoil the next. */
function terminated(lines: Buffer): Buffer {
  return lines.at(-1) === LINE_BREAK[0] ? lines : Buffer.concat([lines, LINE_BREAK]);
}

async function receiveTcp({ host, port }: Address, backlog: Writable, signal: AbortSignal): Promise<void> {
  let pauseMs = FIRST_PAUSE_MS;
  while (!signal.aborted) {
    let reason = 'the connection was closed';
    try {
      // Keep-alive probes notice a receiver that has lost power, which a quiet sea looks just like.
      const socket = connect({ host, port, signal, keepAlive: true, keepAliveInitialDelay: 30_000 });
      socket.once('connect', () => notify(`Connected to ${host}:${port}.`));
      for await (const lines of copies(wholeLines(socket))) {
        pauseMs = FIRST_PAUSE_MS;
        if (!backlog.write(terminated(lines))) await once(backlog, 'drain');
      }
    } catch (error) {
      reason = systemReason(error instanceof AggregateError ? error.errors[0] : error);
    }
    if (signal.aborted) return;
    notify(`${host}:${port}: ${reason}. Trying again in ${pauseMs / 1000} s.`);
    await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
    pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
  }
}

async function receiveUdp({ host, port }: Address, backlog: Writable, signal: AbortSignal): Promise<void> {
  const socket = createSocket({ type: isIPv6(host) ? 'udp6' : 'udp4', signal });
  let dropped = 0;
  socket.on('message', (datagram) => {
    if (!backlog.writableNeedDrain) backlog.write(terminated(datagram));
    else if (dropped++ === 0) notify('The backlog is full: datagrams are dropped until Kafka has taken it.');
  });
  backlog.on('drain', () => {
    if (dropped > 0) notify(`${dropped} datagrams were dropped.`);
    dropped = 0;
  });
  socket.bind(port, host, () => notify(`Listening on ${host}:${socket.address().port}.`));
  await once(socket, 'close').catch((error: unknown) => {
    socket.close();
    throw error;
  });
}
