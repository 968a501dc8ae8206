import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { Config } from '@trimodal/config';
import type { TopicPartition } from '@trimodal/kafka';
import { Log } from '@trimodal/telemetry';
import { ViewBuilder } from '../building/view-builder';
import { StagingFolder } from '../staging/staging-folder';

/** An offset that the group is to commit. */
export interface FlushTarget extends TopicPartition {
  nextOffset: number;
}

/** After a failure, staging that fills up does not cause another try for this long. */
const BACK_OFF_MS = 5000;

/** Decides when this replica flushes: on the interval, as staging fills, and when it has what a request asks for. */
@Injectable()
export class Flusher implements OnApplicationBootstrap, OnApplicationShutdown {
  private timer?: NodeJS.Timeout;
  private targets: FlushTarget[] = [];
  private failedAtMs = 0;

  constructor(
    private readonly config: Config,
    private readonly builder: ViewBuilder,
    private readonly folder: StagingFolder,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    this.timer = setInterval(
      () => this.builder.flushing || this.flushInBackground(),
      this.config.views.flushInterval,
    );
  }

  onApplicationShutdown(): void {
    clearInterval(this.timer);
    this.folder.remove();
  }

  /** Throws while S3 is down and staging is full, which is what pauses the consumer. */
  async makeRoom(): Promise<void> {
    if (this.builder.load >= 1)
      await this.builder.flush().catch((error: unknown) => this.stagingFailed(error));
  }

  /** Flushes once this replica has staged its share of `targets`. */
  aimAt(targets: FlushTarget[]): void {
    this.targets = targets;
    this.flushIfDue();
  }

  flushIfDue(): void {
    const { builder } = this;
    const own = this.targets.filter((target) => builder.owns(target));
    if (own.length > 0 && own.every((target) => builder.hasStaged(target, target.nextOffset))) {
      this.targets = [];
      this.flushInBackground();
    } else if (builder.load >= 0.5 && !builder.flushing && Date.now() - this.failedAtMs > BACK_OFF_MS) {
      // The other half takes what arrives during the upload.
      this.flushInBackground();
    }
  }

  stagingFailed(error: unknown): never {
    // The disk is smaller than the budget. The batch comes again, by when the flush has made room.
    if (codeOf(error) === 'ENOSPC' || codeOf(error) === 'EDQUOT') this.flushInBackground();
    crashIfStagingIsGone(error);
    throw error;
  }

  private flushInBackground(): void {
    this.builder.flush().catch((err: unknown) => {
      this.failedAtMs = Date.now();
      this.log.error({ err }, 'A flush failed, so nothing was committed; the next one tries again');
      crashIfStagingIsGone(err);
    });
  }
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** Something has deleted our files. A restart reads their records from Kafka again. */
function crashIfStagingIsGone(error: unknown): void {
  if (codeOf(error) !== 'ENOENT') return;
  process.nextTick(() => {
    throw error;
  });
}
