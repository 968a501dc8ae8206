import { BadRequestException } from '@nestjs/common';
import { DAY_MS, lengthMs, type Span } from '@trimodal/processing';
import { PeriodEdge, TenantKey } from './fields';
import { readPeriodEdge } from './instant';

export const API = 'api/eventhub';

export class TenantScope {
  @TenantKey()
  tenantKey!: string;
}

export class PeriodScope extends TenantScope {
  @PeriodEdge({ description: 'The start of the period.', example: '2026-05-01T00:00:00Z' })
  occurredFrom!: string;

  @PeriodEdge({
    description: 'The end of the period, which is not part of it.',
    example: '2026-06-01T00:00:00Z',
  })
  occurredTo!: string;
}

export function periodOf({ occurredFrom, occurredTo }: PeriodScope, maxLengthMs: number, path = ''): Span {
  const period = { startMs: readPeriodEdge(occurredFrom)!, endMs: readPeriodEdge(occurredTo)! };
  if (lengthMs(period) <= 0)
    throw new BadRequestException([`${path}occurredTo must be later than occurredFrom`]);
  if (lengthMs(period) > maxLengthMs) {
    const days = Math.floor(maxLengthMs / DAY_MS);
    throw new BadRequestException([
      `${path}occurredTo must be at most ${days} days after occurredFrom (road.maxPeriod)`,
    ]);
  }
  return period;
}
