import { BadRequestException, type PipeTransform, ValidationPipe } from '@nestjs/common';

/** Real requests nest a handful of levels. Validation recurses, so it must not be given thousands. */
const MAX_DEPTH = 32;

/** PostgreSQL stores no NUL, in text or in JSON, so no request may carry one. */
function unusable(value: unknown, depth: number): string | undefined {
  if (typeof value === 'string') return value.includes('\0') ? 'must not contain a NUL character' : undefined;
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return undefined;
  if (depth >= MAX_DEPTH) return `must not nest more than ${MAX_DEPTH} levels deep`;
  for (const key in value) {
    const problem = unusable(key, depth) ?? unusable((value as Record<string, unknown>)[key], depth + 1);
    if (problem) return problem;
  }
  return undefined;
}

const storable: PipeTransform = {
  transform(value: unknown, { type, data }) {
    // A body of plain text is data, whose bad lines are the handler's to report.
    if (type === 'custom' || (type === 'body' && typeof value === 'string')) return value;
    const problem = unusable(value, 0);
    if (problem) throw new BadRequestException([`${data ?? `the ${type}`} ${problem}`]);
    return value;
  },
};

/** A bad request gets a 400 that names each field, unknown ones too. */
export const requestValidation = new ValidationPipe({
  transform: true,
  whitelist: true,
  forbidNonWhitelisted: true,
});

export function validationPipes(): PipeTransform[] {
  return [storable, requestValidation];
}
