import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { ApiBody, ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import { Caller, CurrentCaller, Returns, schemaRef } from '@trimodal/service';
import { ArrayMaxSize, IsArray } from 'class-validator';
import { isObject } from '../requests/json';
import { API, TenantScope } from '../requests/scope';
import { validated } from '../requests/validated';
import { Workers } from '../workers/workers';

export const EVENTS_PATH = `${API}/events`;
const MAX_EVENTS = 50_000;
export const MAX_EVENTS_BYTES = 32 * 1024 ** 2;

export interface EventsAccepted {
  /** How many events the request held, repeats included. All are stored. */
  accepted: number;
}

class EventsRequest extends TenantScope {
  @ApiProperty({ type: 'array', items: schemaRef('CanonicalEvent'), maxItems: MAX_EVENTS })
  @ArrayMaxSize(MAX_EVENTS)
  @IsArray()
  events!: unknown[];
}

const EXAMPLE = {
  tenantKey: 'default',
  events: [
    ['START', '2026-03-02T06:00:00Z'],
    ['END', '2026-03-02T08:30:00Z'],
  ].map(([lifecycle, occurredAt]) => ({
    provider: 'TACHOGRAPH',
    sourceFamily: 'TACHOGRAPH_DB',
    sourceKind: 'DRIVER_CARD',
    extractionCode: 'CARD_ACTIVITY',
    sourceRowId: 'a1',
    eventDomain: 'DRIVER_ACTIVITY',
    eventType: 'DRIVE',
    lifecycle,
    occurredAt,
    driverKey: '12:12345678901234',
    cardSlot: 'DRIVER',
  })),
};

@ApiTags('Sources')
@Controller(EVENTS_PATH)
export class EventsController {
  constructor(private readonly workers: Workers) {}

  @Post()
  @HttpCode(200)
  @ApiOperation({
    summary: 'Store canonical events.',
    description:
      'All are stored, or none. Sending an event again changes nothing. Of two versions the higher `revision` wins, else the later one.',
  })
  @ApiBody({ type: EventsRequest, examples: { drive: { summary: 'One drive', value: EXAMPLE } } })
  @Returns('EventsAccepted', 'The events are stored.')
  async receive(@Body() body: object, @CurrentCaller() caller: Caller): Promise<EventsAccepted> {
    const arrivedAtMs = Date.now();
    // A worker checks the events themselves. Here only their number counts, and copying them would block the loop.
    const events = isObject(body) && Array.isArray(body.events) ? (body.events as unknown[]) : [];
    const envelope = events.length > 0 ? { ...body, events: events.map(() => 0) } : body;
    const { tenantKey } = await validated(EventsRequest, envelope);
    caller.requireTenant(tenantKey);
    await this.workers.run('receiveEvents', { tenantKey, events, arrivedAtMs });
    return { accepted: events.length };
  }
}
