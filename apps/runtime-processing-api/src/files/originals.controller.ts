import { Controller, Get, NotFoundException, Param, Query, StreamableFile } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiParam, ApiProduces, ApiTags } from '@nestjs/swagger';
import { Database } from '@trimodal/database';
import { Fails, Returns } from '@trimodal/service';
import { create as contentDisposition } from 'content-disposition';
import { DriverKey, OneOf, PeriodEdge, VehicleName } from '../requests/fields';
import { readPeriodEdge } from '../requests/instant';
import { API, TenantScope } from '../requests/scope';
import { KnownSubjects } from '../sources/known-subjects';
import { FILE_COLUMNS, fileInfoOf, type FileRow } from './file-info';
import type { FileList } from './responses';

class OriginalsQuery extends TenantScope {
  @DriverKey({ description: "Only the driver's cards, and the units that they were in.", optional: true })
  driverKey?: string;

  @VehicleName({ description: "Only the vehicle's units, and the cards that were in it.", optional: true })
  vehicleKey?: string;

  @OneOf(['card', 'vu'], { description: 'Only driver cards, or only vehicle units.', optional: true })
  kind?: string;

  @PeriodEdge({ description: 'Only files that reach this time or a later one.', optional: true })
  occurredFrom?: string;

  @PeriodEdge({ description: 'Only files that begin before this time.', optional: true })
  occurredTo?: string;
}

const naming = (type: string, key: string): string =>
  `(${key}::text IS NULL OR file_id IN (
     SELECT file_id FROM file_subjects WHERE tenant_key = $1 AND subject_type = '${type}' AND subject_key = ${key}))`;

@ApiTags('Tachograph files')
@Controller(`${API}/tachograph-files`)
export class OriginalsController {
  constructor(private readonly database: Database) {}

  @Get()
  @ApiOperation({ summary: 'The original downloads, by driver, vehicle and period.' })
  @Returns('FileList', 'The latest download first.')
  async list(@Query() query: OriginalsQuery): Promise<FileList> {
    const { tenantKey, driverKey, vehicleKey: name, kind } = query;
    const vehicleKey = name && ((await KnownSubjects.of(this.database, tenantKey)).vehicleKey(name) ?? name);
    const rows = await this.database.query<FileRow>(
      `SELECT ${FILE_COLUMNS} FROM files
       WHERE tenant_key = $1 AND ${naming('driver', '$2')} AND ${naming('vehicle', '$3')} AND kind = coalesce($4, kind)
         AND ($5::float8 IS NULL OR (summary->>'coveredTo')::timestamptz >= to_timestamp($5 / 1000))
         AND ($6::float8 IS NULL OR (summary->>'coveredFrom')::timestamptz < to_timestamp($6 / 1000))
       ORDER BY summary->>'downloadedAt' DESC NULLS LAST, file_id`,
      [
        tenantKey,
        driverKey,
        vehicleKey,
        kind,
        readPeriodEdge(query.occurredFrom),
        readPeriodEdge(query.occurredTo),
      ],
    );
    return { files: rows.map((row) => fileInfoOf(tenantKey, row)) };
  }

  @Get(':fileId')
  @ApiOperation({ summary: 'One original, byte for byte.' })
  @ApiParam({ name: 'fileId', description: 'The SHA-256 of its content.' })
  @ApiProduces('application/octet-stream')
  @ApiOkResponse({
    description: 'The file as it was uploaded.',
    schema: { type: 'string', format: 'binary' },
  })
  @Fails(404, 'The tenant has no such file.')
  async download(
    @Query() { tenantKey }: TenantScope,
    @Param('fileId') fileId: string,
  ): Promise<StreamableFile> {
    const [file] = await this.database.query<{ name: string; content: Buffer }>(
      'SELECT file_name AS name, content FROM files WHERE tenant_key = $1 AND file_id = $2',
      [tenantKey, fileId],
    );
    if (!file) throw new NotFoundException(`The tenant "${tenantKey}" has no file ${fileId}`);
    return new StreamableFile(file.content, { disposition: contentDisposition(file.name) });
  }
}
