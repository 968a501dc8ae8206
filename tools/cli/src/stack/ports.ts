import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

export async function isPortFree(port: number, host = LOOPBACK): Promise<boolean> {
  const server = createServer().listen(port, host);
  try {
    await once(server, 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return false;
    throw error;
  }
  await once(server.close(), 'close');
  return true;
}

const handedOut = new Set<number>();

/**
 * A port that nothing listens on. It lies below the range that systems give to outgoing connections, one of
 * which could otherwise take it while its server starts or restarts.
 */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(10_000, 32_768);
    if (handedOut.has(port)) continue;
    handedOut.add(port);
    if (await isPortFree(port)) return port;
  }
}

export async function expectListening(port: number): Promise<void> {
  const socket = connect(port, LOOPBACK);
  await once(socket, 'connect').catch(() => {
    throw new Error(`port ${port} is not open yet`);
  });
  socket.destroy();
}

export async function expectOk(url: string): Promise<void> {
  const response = await fetch(url, { signal: AbortSignal.timeout(10_000) }).catch(() => {
    throw new Error(`${url} does not answer`);
  });
  const body = await response.text();
  if (!response.ok) throw new Error(body.trim() || `${url} answers ${response.status}`);
}
