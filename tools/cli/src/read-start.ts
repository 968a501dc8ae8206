import { createReadStream } from 'node:fs';

/** The bytes of a file, or for `-` of standard input. It stops once there are more than `limit`. */
export async function readStart(path: string, limit: number): Promise<Buffer> {
  const input: AsyncIterable<Buffer> = path === '-' ? process.stdin : createReadStream(path);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  return Buffer.concat(chunks);
}
