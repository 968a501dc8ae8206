import { once } from 'node:events';
import { connect } from 'node:net';
import { envelope, SERVICE_PATH } from '@trimodal/testing/gateway';

export interface Load {
  confirmationIds: string[];
  latenciesMs: number[];
}

const FIRST_TIME_MS = Date.UTC(2026, 4, 4);
let serial = 0;

/** No two requests are alike: 2,000 trains call at 500 stations, with every optional field set. */
function nextRequest(host: string): string {
  const n = serial++;
  const operation = n % 2 ? 'NotifyDeparture' : 'NotifyArrival';
  const body = envelope(operation, {
    trainNumber: `IC ${n % 2000}`,
    stationCode: String(8_000_000 + (n % 499)),
    stationName: `Bahnhof Süd ${n % 499}`,
    scheduledTime: new Date(FIRST_TIME_MS + n * 100).toISOString(),
    actualTime: new Date(FIRST_TIME_MS + n * 100 + (n % 17) * 60_000).toISOString(),
    platform: String(1 + (n % 12)),
    messageId: `message-${n}`,
  });
  return (
    `POST ${SERVICE_PATH} HTTP/1.1\r\nHost: ${host}\r\nContent-Type: text/xml; charset=utf-8\r\n` +
    `SOAPAction: "${operation}"\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`
  );
}

/**
 * Sends `count` notifications, each connection its next as soon as it has an answer. It writes to bare sockets,
 * because an HTTP client would take more of the machine than the servers under test.
 */
export async function sendLoad(url: string, connections: number, count: number): Promise<Load> {
  const { host, hostname, port } = new URL(url);
  const load: Load = { confirmationIds: [], latenciesMs: [] };
  let left = count;

  async function connection(): Promise<void> {
    const socket = connect({ host: hostname, port: Number(port), noDelay: true }).setEncoding('latin1');
    let answer = '';
    let sentAt = 0;
    const sendNext = (): void => {
      if (left-- <= 0) return void socket.end();
      answer = '';
      sentAt = performance.now();
      socket.write(nextRequest(host));
    };
    socket.on('connect', sendNext).on('data', (chunk: string) => {
      answer += chunk;
      if (!/Envelope>(\r\n0\r\n\r\n)?$/.test(answer)) return;
      const id = /confirmationId>([^<]+)</.exec(answer)?.[1];
      if (!id) return void socket.destroy(new Error(`${url} did not confirm: ${answer}`));
      load.latenciesMs.push(performance.now() - sentAt);
      load.confirmationIds.push(id);
      sendNext();
    });
    await once(socket, 'close');
  }

  await Promise.all(Array.from({ length: connections }, connection));
  return load;
}
