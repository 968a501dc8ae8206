type Reader<Value> = (bytes: Buffer, from: number, to: number) => Value;

const SLOTS = 1024;
const MAX_BYTES = 64;

/**
 * Reads a short field as text, once for as long as it keeps recurring. A log names the same few stations and the same
 * second on line after line, and making a string costs as much as decoding a message.
 */
export function remembering<Value>(read: (text: string) => Value): Reader<Value> {
  const slots = new Array<{ text: string; value: Value } | undefined>(SLOTS).fill(undefined);
  return (bytes, from, to) => {
    let slot = 0;
    for (let at = from; at < to; at++) slot = (31 * slot + bytes[at]) & (SLOTS - 1);
    const known = slots[slot];
    if (known && spells(known.text, bytes, from, to)) return known.value;
    const value = read(bytes.toString('utf8', from, to));
    if (to - from <= MAX_BYTES) slots[slot] = { text: bytes.toString('latin1', from, to), value };
    return value;
  };
}

/** Whether the bytes between two positions are this Latin-1 text. */
export function spells(text: string, bytes: Buffer, from: number, to: number): boolean {
  if (to - from !== text.length) return false;
  for (let at = from; at < to; at++) if (bytes[at] !== text.charCodeAt(at - from)) return false;
  return true;
}
