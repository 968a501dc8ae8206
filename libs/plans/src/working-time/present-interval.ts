import type { SourceKind } from '@trimodal/events';
import { formatInstant, lengthMs, SECOND_MS, type Span } from '@trimodal/processing';
import type { SourceInterval } from '../timeline/timeline';
import type { IntervalDto } from './result';

/** The part of `span` that lies in `period`, with `details`. */
export function presentInterval<Details extends object>(
  span: Span,
  period: Span,
  details: Details,
): IntervalDto & Details {
  const startMs = Math.max(span.startMs, period.startMs);
  const endMs = Math.min(span.endMs, period.endMs);
  return {
    startedAt: formatInstant(startMs),
    endedAt: formatInstant(endMs),
    durationSeconds: (endMs - startMs) / SECOND_MS,
    fullDurationSeconds: endMs - startMs < lengthMs(span) ? lengthMs(span) / SECOND_MS : undefined,
    ...details,
  };
}

export function sourceKindsOf(pieces: readonly SourceInterval[]): SourceKind[] {
  const kinds: SourceKind[] = [];
  for (const { sourceKind } of pieces) if (!kinds.includes(sourceKind)) kinds.push(sourceKind);
  return kinds;
}

/** The value of a field, where all pieces that have one agree on it. */
export function sharedBy<Field extends 'driverKey' | 'vehicleKey' | 'cardSlot'>(
  pieces: readonly SourceInterval[],
  field: Field,
): NonNullable<SourceInterval[Field]> | undefined {
  const value = pieces.find((piece) => piece[field] !== null)?.[field] ?? undefined;
  return pieces.every((piece) => piece[field] === null || piece[field] === value) ? value : undefined;
}
