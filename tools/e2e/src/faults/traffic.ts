import type { AppName } from '@trimodal/config';
import type { IncomingRecord } from '@trimodal/kafka';
import type { RunningApp } from '../kit/running-app';
import type { Audit } from './audit';
import type { Hub } from './hub';
import type { Input, Outcome } from './ledger';

/** How many inputs each mode sends in a round. */
export const INPUTS = 200;

export interface RoundOptions {
  /** Each round sends the same input under names of its own, so that one hub serves them all. */
  round: number;
  seed: number;
}

/** One mode's share of a round. */
export interface Traffic {
  inputs: Input[];
  /** Sends records that no consumer can use straight to the input topic. */
  poison(): Promise<void>;
  /** Resolves once all that was sent has been handled. */
  drain(): Promise<void>;
  check(audit: Audit): Promise<void>;
  /** What users now see, a line for each thing, without the round's own names. */
  finalState(): Promise<string[]>;
}

export interface Mode {
  apps: AppName[];
  begin(hub: Hub, options: RoundOptions): Promise<Traffic>;
}

export type PlacedRecord = IncomingRecord & { partition: number };

export function placeOf({ partition, offset }: { partition: number; offset: number | string }): string {
  return `${partition}@${offset}`;
}

/** The part of a topic that lies after this moment. Every `read` is by a new consumer. */
export class TopicTail {
  private constructor(
    private readonly hub: Hub,
    readonly topic: string,
    private readonly starts: number[],
  ) {}

  static async mark(hub: Hub, { name }: { name: string }): Promise<TopicTail> {
    const extents = await hub.box.kafka.offsets.extents(name);
    return new TopicTail(
      hub,
      name,
      extents.map(({ end }) => end),
    );
  }

  holds({ partition, offset }: { partition: number; offset: number | string }): boolean {
    return Number(offset) >= this.starts[partition];
  }

  async read(): Promise<PlacedRecord[]> {
    return (await this.hub.box.records(this.topic)).filter((record) => this.holds(record));
  }

  async values<Value>(): Promise<Value[]> {
    return (await this.read()).map(({ value }) => JSON.parse(String(value)) as Value);
  }

  /** The places of its records in an app's table of rejections. */
  async rejectedIn(schema: string): Promise<string[]> {
    const rows = await this.hub.box.sql<{ partition: number; offset: string }>(
      `SELECT partition, "offset" FROM ${schema}.rejected_records WHERE topic = $1`,
      [this.topic],
    );
    return rows.filter((row) => this.holds(row)).map(placeOf);
  }
}

/** The key of every poison record. */
export const POISON = 'poison';

export function isPoison({ key }: IncomingRecord): boolean {
  return String(key) === POISON;
}

/** One attempt at the next replica. Any answer but a success leaves the outcome unknown. */
export async function attempt(
  hub: Hub,
  name: AppName,
  call: (app: RunningApp) => Promise<boolean>,
): Promise<Outcome> {
  const app = hub.pick(name);
  if (!app) return 'failed';
  return (await call(app)) ? 'acknowledged' : 'unknown';
}
