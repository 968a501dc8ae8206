import { Controller } from '@nestjs/common';
import { Config } from '@trimodal/config';
import type { Batch, Subscription } from '@trimodal/kafka';
import { type BatchConsumer, OnBatch } from '@trimodal/service';
import { archivedTopics } from '../archive/archived-topics';
import { Flusher } from '../flushing/flusher';
import { ViewBuilder } from './view-builder';

export const GROUP = 'event-view-builder';

@Controller()
export class ArchiveConsumer implements BatchConsumer {
  constructor(
    private readonly config: Config,
    private readonly builder: ViewBuilder,
    private readonly flusher: Flusher,
  ) {}

  subscription(): Subscription {
    return {
      group: GROUP,
      topics: [...archivedTopics(this.config).keys()],
      manualCommit: true,
      // Nobody waits for a single event, and fewer, larger fetches cost less.
      minBytes: 128 * 1024,
      maxWaitMs: 500,
      assigned: (assignment) => Promise.resolve(this.builder.assign(assignment)),
      stopping: () => this.builder.flush(),
    };
  }

  @OnBatch()
  async archive(batch: Batch): Promise<void> {
    await this.flusher.makeRoom();
    await this.builder.add(batch).catch((error: unknown) => this.flusher.stagingFailed(error));
    this.flusher.flushIfDue();
  }
}
