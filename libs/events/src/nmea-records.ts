/** About a thousand lines. A record is handled whole, so this also bounds the handler's smallest step. */
const NMEA_RECORD_BYTES = 64 * 1024;

/** Cuts text at line breaks into values for the NMEA topic. Only a "line" longer than a record is cut inside. */
export function nmeaRecordValues(text: Buffer): Buffer[] {
  const values: Buffer[] = [];
  let rest = text;
  while (rest.length > NMEA_RECORD_BYTES) {
    const lastBreak = rest
      .subarray(0, NMEA_RECORD_BYTES)
      .findLastIndex((byte) => byte === 0x0a || byte === 0x0d);
    const cut = lastBreak + 1 || NMEA_RECORD_BYTES;
    values.push(rest.subarray(0, cut));
    rest = rest.subarray(cut);
  }
  return rest.length > 0 ? [...values, rest] : values;
}
