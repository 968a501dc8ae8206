import { Controller, HttpCode, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Returns } from '@trimodal/service';
import type { FlushTarget } from './flusher';
import { GroupFlush } from './group-flush';

export interface FlushResult {
  /** The end offsets that the topics had at the call. All before them is in S3. */
  committed: FlushTarget[];
}

@ApiTags('Views')
@Controller('api/flush')
export class FlushController {
  constructor(private readonly group: GroupFlush) {}

  @Post()
  @HttpCode(200)
  @ApiOperation({ summary: 'Flush every replica, and answer once all that the topics hold now is in S3.' })
  @Returns('FlushResult', 'The group has committed.')
  async flush(): Promise<FlushResult> {
    return { committed: await this.group.flushAll() };
  }
}
