import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Stands between a client and a local server, so that a test can break their link and leave the server be. */
export class FaultProxy {
  port = 0;
  /** While this says yes to a request's first bytes, the server gets it and the client a broken connection. */
  loseReplyTo?: (request: Buffer) => boolean;
  /** When this says yes, the server gets neither that request nor any later one on its connection. */
  withhold?: (request: Buffer) => boolean;
  private state: 'open' | 'refusing' | 'silent' = 'open';
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (client) => this.join(client));

  private constructor(private readonly targetPort: number) {}

  static async to(targetPort: number): Promise<FaultProxy> {
    const proxy = new FaultProxy(targetPort);
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    proxy.port = (proxy.server.address() as AddressInfo).port;
    return proxy;
  }

  /** A URL or `host:port` of the server, turned into ours. */
  reroute(address: string): string {
    return address.replace(`:${this.targetPort}`, `:${this.port}`);
  }

  /** As if the server had died. */
  cut(): void {
    this.state = 'refusing';
    this.dropConnections();
  }

  /** As if the network had: nothing passes, and nothing closes. */
  silence(): void {
    this.state = 'silent';
  }

  restore(): void {
    if (this.state === 'silent') this.dropConnections();
    this.state = 'open';
  }

  close(): void {
    this.cut();
    this.server.close();
  }

  private dropConnections(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  private join(client: Socket): void {
    if (this.state === 'refusing') return void client.destroy();
    const server = connect({ port: this.targetPort, host: '127.0.0.1', noDelay: true });
    for (const [socket, other] of [
      [client, server],
      [server, client],
    ]) {
      this.sockets.add(socket);
      socket.on('error', () => other.destroy()).on('close', () => this.sockets.delete(socket) && other.end());
    }
    let [doomed, withheld] = [false, false];
    client.on('data', (request: Buffer) => {
      withheld ||= this.withhold?.(request) ?? false;
      if (this.state === 'silent' || withheld) return;
      doomed ||= this.loseReplyTo?.(request) ?? false;
      server.write(request);
    });
    server.on('data', (reply: Buffer) => {
      if (doomed && !reply.includes('HTTP/1.1 100')) client.destroy();
      else if (this.state !== 'silent') client.write(this.advertiseProxy(reply));
    });
  }

  /** Kafka tells clients its own address, as a host followed by a 32-bit port, and they would go around us. */
  private advertiseProxy(reply: Buffer): Buffer {
    const address = Buffer.from('127.0.0.1\0\0\0\0');
    const portAt = address.length - 4;
    address.writeInt32BE(this.targetPort, portAt);
    for (let at = reply.indexOf(address); at >= 0; at = reply.indexOf(address, at + 1)) {
      reply.writeInt32BE(this.port, at + portAt);
    }
    return reply;
  }
}
