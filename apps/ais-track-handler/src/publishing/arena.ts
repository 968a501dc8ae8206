/** Memory for the records of one send after another. A buffer for each record would keep the collector busy. */
export class Arena {
  used = 0;
  private readonly bytes: Buffer;

  constructor(size: number) {
    this.bytes = Buffer.allocUnsafe(size);
  }

  /** The result is good until `clear`. */
  join(...parts: (string | Buffer)[]): Buffer {
    const { bytes, used: start } = this;
    for (const part of parts)
      this.used += typeof part === 'string' ? bytes.write(part, this.used) : part.copy(bytes, this.used);
    if (this.used === bytes.length) throw new RangeError('The records of a send do not fit their memory');
    return bytes.subarray(start, this.used);
  }

  clear(): void {
    this.used = 0;
  }
}
