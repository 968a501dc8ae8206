import { connect as connectPlain, isIP, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import type { ISocketFactoryArgs } from 'kafkajs';

const LENGTH_BYTES = 4;
const CORRELATION_ID_BYTES = 4;
/** A broker takes no request over 100 MB. What another kind of server says first reads as a larger length. */
const MAX_FRAME_BYTES = 256 * 1024 ** 2;

/** Cuts bytes into responses, each with its length in front. A large one is read straight into memory of its size. */
export class Frames {
  private readonly head = Buffer.allocUnsafe(16 * 1024);
  private frame?: Buffer;
  private filled = 0;

  constructor(private readonly onFrame: (frame: Buffer) => void) {}

  /** Where the next bytes are to go. */
  room(): Buffer {
    return this.filled === 0 ? this.head : (this.frame ?? this.head).subarray(this.filled);
  }

  /** False if the bytes are not Kafka's. */
  took(count: number): boolean {
    const { head, frame: unfinished } = this;
    const end = (this.filled += count);
    if (unfinished) {
      if (end < unfinished.length) return true;
      [this.frame, this.filled] = [undefined, 0];
      this.onFrame(unfinished);
      return true;
    }

    let at = 0;
    while (end - at >= LENGTH_BYTES) {
      const length = head.readUInt32BE(at);
      if (length < CORRELATION_ID_BYTES || length > MAX_FRAME_BYTES) return false;
      const frame = Buffer.allocUnsafe(LENGTH_BYTES + length);
      this.filled = head.copy(frame, 0, at, end);
      if (this.filled < frame.length) {
        this.frame = frame;
        return true;
      }
      at += frame.length;
      this.onFrame(frame);
    }
    this.filled = head.copy(head, 0, at, end);
    return true;
  }
}

/** A socket whose every `data` event is one whole response. A stream's chunks would each be allocated, and copied. */
export function framedSocket({ host, port, ssl, onConnect }: ISocketFactoryArgs): Socket {
  const frames = new Frames((frame) => socket.emit('data', frame));
  const callback = (count: number): boolean => {
    if (!frames.took(count))
      socket.destroy(new Error("the answer is not Kafka's; check the port and kafka.tls"));
    return true;
  };
  const options = { host, port, onread: { buffer: () => frames.room(), callback } };
  const socket: Socket = ssl
    ? connectTls({ ...options, servername: isIP(host) ? undefined : host, ...ssl }, onConnect)
    : connectPlain(options, onConnect);
  return socket.setKeepAlive(true, 60_000);
}
