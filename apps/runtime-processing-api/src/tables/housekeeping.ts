import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Log } from '@trimodal/telemetry';
import { StoredExecutions } from '../executions/stored-executions';
import { Sessions } from '../files/sessions';

const INTERVAL_MS = 60_000;

/** Deletes expired results and abandoned uploads. Every replica does, and it does no harm where they meet. */
@Injectable()
export class Housekeeping implements OnApplicationBootstrap {
  constructor(
    private readonly executions: StoredExecutions,
    private readonly sessions: Sessions,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    setInterval(() => {
      this.sweep().catch((err: unknown) =>
        this.log.warn({ err }, 'Housekeeping failed, and will be repeated'),
      );
    }, INTERVAL_MS).unref();
  }

  private async sweep(): Promise<void> {
    await this.executions.deleteExpired();
    await this.sessions.deleteAbandoned();
  }
}
