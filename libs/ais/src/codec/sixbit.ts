// The two six-bit codes of AIS: one armours the payload for NMEA, the other spells text fields.

/** The six bits that each character of a sentence's payload stands for, or -1. */
export const UNARMOURED = Int8Array.from({ length: 256 }, (_, code) => {
  if (code >= 48 && code < 88) return code - 48;
  return code >= 96 && code < 120 ? code - 56 : -1;
});

/** The code of the character that stands for six bits. */
export function armour(sixBits: number): number {
  return sixBits + (sixBits < 40 ? 48 : 56);
}

/** The characters of text fields, by value. */
export const ALPHABET = '@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_ !"#$%&\'()*+,-./0123456789:;<=>?';
