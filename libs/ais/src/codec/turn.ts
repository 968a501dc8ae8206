// A rate of turn is sent as 4.733 times its square root, in a signed byte.
const FACTOR = 4.733;
const MAX_RAW = 126;

export const TURN_DECIMALS = 2;
export const NO_TURN = -128;

/** Raw values of ±127 give a direction but no rate. */
export function rateOfTurn(raw: number): number | null {
  if (Math.abs(raw) > MAX_RAW) return null;
  return Math.round((raw * Math.abs(raw) * 10 ** TURN_DECIMALS) / FACTOR ** 2) / 10 ** TURN_DECIMALS;
}

export function rawTurn(degreesAMinute: number): number {
  return (
    Math.sign(degreesAMinute) * Math.min(MAX_RAW, Math.round(FACTOR * Math.sqrt(Math.abs(degreesAMinute))))
  );
}
