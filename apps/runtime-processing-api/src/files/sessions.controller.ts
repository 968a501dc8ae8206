import { randomUUID } from 'node:crypto';
import { Controller, Delete, Get, HttpCode, Param, Post, Query, Req } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiNoContentResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { Config } from '@trimodal/config';
import { Database } from '@trimodal/database';
import { Fails, Returns } from '@trimodal/service';
import type { FastifyRequest } from 'fastify';
import { Id, QuerySwitch } from '../requests/fields';
import { API, TenantScope } from '../requests/scope';
import { requireSessions } from './require-sessions';
import type { FileSession, SessionImport, SessionList } from './responses';
import { Sessions } from './sessions';
import { uploadedFiles, uploadTooLarge } from './uploaded-files';

class UploadQuery extends TenantScope {
  @Id({ description: 'The id that the session is to have. Unset: the hub draws one.', optional: true })
  sessionId?: string;

  @QuerySwitch('Import the session at once, as the road page does.')
  import?: boolean;
}

class SessionPath {
  @Id({ example: '11111111-1111-1111-1111-111111111111' })
  sessionId!: string;
}

const NO_SUCH_SESSION = Fails(404, 'The tenant has no such session.');

@ApiTags('Tachograph files')
@Controller(`${API}/tachograph-file-sessions`)
export class SessionsController {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly sessions: Sessions,
  ) {}

  @Post()
  @ApiOperation({
    summary: 'Upload driver cards and vehicle units.',
    description:
      'Takes `.ddd` files and zip archives of them. A file that is no download is listed in `refusedFiles`; where all are, the answer is 400.',
  })
  @ApiConsumes('multipart/form-data')
  @ApiBody({
    schema: {
      type: 'object',
      required: ['files'],
      properties: { files: { type: 'array', items: { type: 'string', format: 'binary' } } },
    },
  })
  @Returns('FileSession', 'The files are stored.', 201)
  @Fails(409, 'The tenant already has a session with this id.')
  async upload(@Query() query: UploadQuery, @Req() request: FastifyRequest): Promise<FileSession> {
    const { tenantKey, sessionId = randomUUID() } = query;
    const { maxUploadSize } = this.config.road;
    if (Number(request.headers['content-length']) > maxUploadSize) throw uploadTooLarge(maxUploadSize);
    await this.sessions.create(tenantKey, sessionId, uploadedFiles(request, maxUploadSize));
    if (query.import) await this.sessions.import(tenantKey, sessionId);
    return this.sessions.describe(tenantKey, sessionId);
  }

  @Get()
  @ApiOperation({ summary: "The tenant's sessions." })
  @Returns('SessionList', 'The latest first.')
  list(@Query() { tenantKey }: TenantScope): Promise<SessionList> {
    return this.sessions.list(tenantKey);
  }

  @Get(':sessionId')
  @ApiOperation({ summary: "A session's files and drivers." })
  @Returns('FileSession', 'What the upload answered.')
  @NO_SUCH_SESSION
  describe(@Query() { tenantKey }: TenantScope, @Param() { sessionId }: SessionPath): Promise<FileSession> {
    return this.sessions.describe(tenantKey, sessionId);
  }

  @Post(':sessionId/import')
  @HttpCode(200)
  @ApiOperation({
    summary: "Make a session's events the hub's own.",
    description: 'They are then read on the backend `EVENTHUB_DB`. Importing a file again changes nothing.',
  })
  @Returns('SessionImport', 'All its files are imported.')
  @NO_SUCH_SESSION
  import(@Query() { tenantKey }: TenantScope, @Param() { sessionId }: SessionPath): Promise<SessionImport> {
    return this.sessions.import(tenantKey, sessionId);
  }

  @Delete(':sessionId')
  @HttpCode(204)
  @ApiOperation({
    summary: 'Delete a session.',
    description: 'Files that were imported stay, with their events.',
  })
  @ApiNoContentResponse({ description: 'It is deleted.' })
  @NO_SUCH_SESSION
  async delete(@Query() { tenantKey }: TenantScope, @Param() { sessionId }: SessionPath): Promise<void> {
    await requireSessions(this.database, tenantKey, [sessionId]);
    await this.sessions.delete(tenantKey, sessionId);
  }
}
