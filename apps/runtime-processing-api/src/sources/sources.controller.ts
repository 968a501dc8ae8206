import { Body, Controller, Get, HttpCode, NotFoundException, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Config, DATABASE_FAMILIES, type DatabaseFamily } from '@trimodal/config';
import { Database } from '@trimodal/database';
import { SOURCE_FAMILIES, type SourceFamily } from '@trimodal/events';
import { Caller, CurrentCaller, Fails, Returns } from '@trimodal/service';
import { OneOf } from '../requests/fields';
import { API, periodOf, PeriodScope, TenantScope } from '../requests/scope';
import { Workers } from '../workers/workers';
import type { ImportResult } from './import-source';
import { databaseOf, noSuchDatabase } from './sources';

export interface SourceList {
  sources: {
    sourceFamily: SourceFamily;
    /** `SOURCE_DB` where it can be read directly, and `EVENTHUB_DB` where the hub holds events of it. */
    eventBackends: ('SOURCE_DB' | 'EVENTHUB_DB')[];
  }[];
}

class ImportRequest extends PeriodScope {
  @OneOf(DATABASE_FAMILIES, { example: 'YELLOWFOX_DB' })
  sourceFamily!: DatabaseFamily;
}

@ApiTags('Sources')
@Controller(API)
export class SourcesController {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly workers: Workers,
  ) {}

  @Get('sources')
  @ApiOperation({ summary: 'The source families, and the backends on which each has something to read.' })
  @Returns('SourceList', 'One entry for each family.')
  async list(@Query() { tenantKey }: TenantScope): Promise<SourceList> {
    const held = await this.database.query<{ family: SourceFamily }>(
      'SELECT DISTINCT source_family AS family FROM subjects WHERE tenant_key = $1',
      [tenantKey],
    );
    return {
      sources: SOURCE_FAMILIES.map((sourceFamily) => {
        const isDirect =
          sourceFamily === 'TACHOGRAPH_FILE_SESSION' || databaseOf(this.config.road, tenantKey, sourceFamily);
        const isHeld = held.some(({ family }) => family === sourceFamily);
        return {
          sourceFamily,
          eventBackends: [
            ...(isDirect ? ['SOURCE_DB' as const] : []),
            ...(isHeld ? ['EVENTHUB_DB' as const] : []),
          ],
        };
      }),
    };
  }

  @Post('imports')
  @HttpCode(200)
  @ApiOperation({
    summary: "Replace the hub's copy of a source database for a period.",
    description:
      'It happens in one step, deletions included. Intervals that cross an edge of the period are copied whole. Events that were sent to the hub stay.',
  })
  @Returns('ImportResult', 'The copy is replaced.')
  @Fails(404, 'The tenant has no such database.')
  @Fails(502, "The database could not be read. The hub's copy is unchanged.")
  import(@Body() request: ImportRequest, @CurrentCaller() caller: Caller): Promise<ImportResult> {
    const { tenantKey, sourceFamily } = request;
    const { road } = this.config;
    caller.requireTenant(tenantKey);
    const period = periodOf(request, road.maxPeriod);
    if (!databaseOf(road, tenantKey, sourceFamily)) {
      throw new NotFoundException(noSuchDatabase(road, tenantKey, sourceFamily));
    }
    return this.workers.run('importSource', { tenantKey, sourceFamily, period });
  }
}
