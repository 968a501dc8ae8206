/** The bytes are no download of a driver card or a vehicle unit. The message says why, and reads on from a file's name. */
export class UnreadableFileError extends Error {
  override name = 'UnreadableFileError';
}

export interface FileWarning {
  /** Where in the file, in bytes. */
  offset: number;
  /** Complete in itself: it names the offset too. */
  message: string;
}

/** A year of a busy unit, with its speeds, is about 2 MB: 400 parts with 100,000 records. */
export const MAX_FILE_BYTES = 8 * 1024 * 1024;
const MOST = { parts: 5000, records: 300_000 };
const MAX_WARNINGS = 50;

export function refuseTooMany(what: keyof typeof MOST, count: number): void {
  if (count > MOST[what]) {
    throw new UnreadableFileError(`is not a tachograph download: it has more than ${MOST[what]} ${what}`);
  }
}

export function warn(warnings: FileWarning[], offset: number, problem: string): void {
  if (warnings.length > MAX_WARNINGS) return;
  const text = warnings.length === MAX_WARNINGS ? 'Further problems are not listed' : problem;
  warnings.push({ offset, message: `${text} (offset ${offset})` });
}

export function hexCode(value: number, digits: number): string {
  return value.toString(16).toUpperCase().padStart(digits, '0');
}
