import type { DatabaseFamily, RoadConfig, SourceDatabaseConfig } from '@trimodal/config';
import type { SourceFamily } from '@trimodal/events';
import type { Span } from '@trimodal/processing';
import type { SubjectType } from '../requests/keys';
import { listed } from '../requests/refusal';
import { Warnings } from '../requests/warnings';
import type { WorkerContext } from '../workers/context';
import { SourceConnection } from './databases/connection';
import { TachographSource } from './databases/tachograph-source';
import { YellowFoxSource } from './databases/yellowfox-source';
import { HubSource } from './hub-source';
import { type KnownSubject, KnownSubjects } from './known-subjects';
import { SessionSource } from './session-source';
import type { RecordQuery, Source, SourceRecord } from './source';

/** The sources that a request selects. */
export interface SourceChoice {
  tenantKey: string;
  /** Read from the hub's own events. */
  hubFamilies: SourceFamily[];
  sessionIds: string[];
  databases: DatabaseFamily[];
}

export function databaseOf(
  road: RoadConfig,
  tenantKey: string,
  family: string,
): SourceDatabaseConfig | undefined {
  return road.sources.find((source) => source.tenantKey === tenantKey && source.sourceFamily === family);
}

export function noSuchDatabase(road: RoadConfig, tenantKey: string, family: string): string {
  const others = road.sources
    .filter((source) => source.tenantKey === tenantKey)
    .map((one) => one.sourceFamily);
  return `No ${family} database is configured for the tenant "${tenantKey}" (road.sources). Its databases: ${listed(others)}`;
}

/** All chosen sources as one. */
export class Sources implements Source {
  readonly warnings = new Warnings();
  private readonly members: Source[] = [];
  private readonly tachograph?: Source;
  private knownSubjects?: KnownSubjects;

  /** `horizon` is the time that will be read in full. */
  constructor(
    private readonly context: WorkerContext,
    private readonly choice: SourceChoice,
    private readonly horizon: Span,
  ) {
    const { tenantKey, hubFamilies, sessionIds, databases } = choice;
    const [maxRows, warn] = [context.road.maxPartitionEvents, this.warnings.add];
    if (hubFamilies.length > 0) this.members.push(new HubSource(context, tenantKey, hubFamilies));
    if (sessionIds.length > 0) this.members.push(new SessionSource(context, tenantKey, sessionIds));
    for (const family of databases) {
      const config = databaseOf(context.road, tenantKey, family);
      // The replica that accepted an asynchronous execution may be configured differently.
      if (!config) throw new Error(noSuchDatabase(context.road, tenantKey, family));
      const connection = SourceConnection.to(config);
      this.members.push(
        family === 'TACHOGRAPH_DB'
          ? (this.tachograph = new TachographSource(connection, maxRows, warn))
          : new YellowFoxSource(connection, { horizon, known: () => this.known(), maxRows, warn }),
      );
    }
  }

  async keys(type: SubjectType, window: Span): Promise<string[]> {
    const keys = await Promise.all(this.members.map((source) => source.keys(type, window)));
    return [...new Set(keys.flat())];
  }

  async load(query: RecordQuery): Promise<SourceRecord[]> {
    const found = await Promise.all(this.members.map((source) => source.load(query)));
    return ([] as SourceRecord[]).concat(...found);
  }

  /** Whom the hub knows, and the tachograph database too where it is among the sources. */
  async known(): Promise<KnownSubjects> {
    if (this.knownSubjects) return this.knownSubjects;
    const others: KnownSubject[] = [];
    for (const type of ['driver', 'vehicle'] as const) {
      for (const key of (await this.tachograph?.keys(type, this.horizon)) ?? []) {
        others.push({ type, key, guessed: false });
      }
    }
    return (this.knownSubjects = await KnownSubjects.of(this.context.pool, this.choice.tenantKey, others));
  }
}
