import { Controller, Get, NotFoundException, Param, Query, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import { ALL_TENANTS, Config } from '@trimodal/config';
import { KafkaClient } from '@trimodal/kafka';
import { Caller, CurrentCaller, Fails, Returns } from '@trimodal/service';
import { type ArchivedTopic, archivedTopics } from '../archive/archived-topics';
import { GROUP } from '../building/archive.consumer';
import { type LastFlush, ViewBuilder } from '../building/view-builder';
import { type HourList, ViewReader } from './view-reader';
import { HourParams, HoursQuery, TopicParams, TreeQuery } from './views.dto';

export interface ArchiveStatus {
  topics: {
    topic: string;
    /** Offsets that are not yet in S3. It grows until each flush. */
    lag: number;
  }[];
  flushIntervalSeconds: number;
  /** Of the replica that answers, as is `lastFlush`. */
  dirtyBuckets: number;
  lastFlush?: LastFlush;
}

@ApiTags('Views')
@Controller('api/views')
export class ViewsController {
  private readonly topics: Map<string, ArchivedTopic>;

  constructor(
    private readonly config: Config,
    private readonly kafka: KafkaClient,
    private readonly builder: ViewBuilder,
    private readonly reader: ViewReader,
  ) {
    this.topics = archivedTopics(config);
  }

  @Get()
  @ApiOperation({ summary: 'The archived topics, and how far the archive is behind them.' })
  @Returns('ArchiveStatus', 'The topics that the key reaches.')
  async status(@CurrentCaller() caller: Caller): Promise<ArchiveStatus> {
    const reached = [...this.topics].filter(
      ([, topic]) => !topic.sharedByTenants || caller.reaches(ALL_TENANTS),
    );
    return {
      topics: await Promise.all(reached.map(async ([topic]) => ({ topic, lag: await this.lag(topic) }))),
      flushIntervalSeconds: this.config.views.flushInterval / 1000,
      dirtyBuckets: this.builder.dirtyBuckets,
      lastFlush: this.builder.lastFlush,
    };
  }

  @Get(':topic')
  @ApiOperation({ summary: "A topic's hours in S3." })
  @Returns('HourList', 'The newest hours.')
  @Fails(404, 'The topic is not archived.')
  hours(
    @CurrentCaller() caller: Caller,
    @Param() { topic }: TopicParams,
    @Query() query: HoursQuery,
  ): Promise<HourList> {
    this.admit(caller, topic);
    return this.reader.hours({ topic, dropped: query.dropped }, query);
  }

  @Get(':topic/:hour')
  @ApiOperation({ summary: "An hour's lines, by partition and then by offset." })
  @ApiResponse({
    status: 200,
    description: 'JSON lines.',
    content: { 'application/x-ndjson': { schema: { type: 'string' } } },
  })
  @Fails(404, 'The topic is not archived, or has nothing in S3 for that hour.')
  async lines(
    @CurrentCaller() caller: Caller,
    @Param() { topic, hour }: HourParams,
    @Query() { dropped }: TreeQuery,
  ): Promise<StreamableFile> {
    this.admit(caller, topic);
    const lines = await this.reader.lines({ topic, dropped }, hour);
    if (!lines)
      throw new NotFoundException(
        `S3 has nothing of ${topic} for ${hour}. POST /api/flush uploads what is staged`,
      );
    const name = `${topic}-${hour}${dropped ? '-dropped' : ''}.jsonl`;
    return new StreamableFile(lines, {
      type: 'application/x-ndjson',
      disposition: `attachment; filename="${name}"`,
    });
  }

  private admit(caller: Caller, topic: string): void {
    const archived = this.topics.get(topic);
    if (!archived)
      throw new NotFoundException(
        `"${topic}" is not archived. These are: ${[...this.topics.keys()].join(', ')}`,
      );
    if (archived.sharedByTenants) caller.requireTenant(ALL_TENANTS);
  }

  private async lag(topic: string): Promise<number> {
    const partitions = await this.kafka.offsets.progress(this.kafka.groupName(GROUP), topic);
    return partitions.reduce((sum, { next, end }) => sum + Math.max(0, end - next), 0);
  }
}
