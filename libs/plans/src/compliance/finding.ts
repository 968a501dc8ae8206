import type { Span } from '@trimodal/processing';
import type { Clock } from '../calendar/clock';
import type { Limit } from './limits';

/** A limit that was broken, during the span. */
export interface Finding extends Span {
  limit: Limit;
  measuredMs: number;
  /** The time that was examined, where that is more than the span. */
  examined?: Span;
  /** Put off, because most findings outside the period are never shown. */
  explain(clock: Clock): string;
}
