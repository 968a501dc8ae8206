import type { CanonicalEvent } from '@trimodal/events';
import { Client } from 'pg';

const TABLE = `CREATE TABLE bare_events (
  "provider" text, "sourceFamily" text, "sourceKind" text, "extractionCode" text, "sourceRowId" text,
  "eventDomain" text, "eventType" text, "lifecycle" text, "occurredAt" timestamptz, "driverKey" text,
  "vehicleKey" text, "cardSlot" text, "latitude" float8, "longitude" float8, "odometerKm" float8, "country" text,
  "attributes" json);
  CREATE INDEX ON bare_events ("driverKey", "occurredAt")`;

/** The floor: the same events in a plain table, one row each, which one query reads into objects. */
export class BareEvents {
  private constructor(private readonly client: Client) {}

  static async create(connectionString: string): Promise<BareEvents> {
    const client = new Client({ connectionString });
    await client.connect();
    await client.query(TABLE);
    return new BareEvents(client);
  }

  async add(events: CanonicalEvent[]): Promise<void> {
    await this.client.query(
      'INSERT INTO bare_events SELECT * FROM json_populate_recordset(NULL::bare_events, $1)',
      [JSON.stringify(events)],
    );
  }

  /** Gives their number. */
  async read(period: { occurredFrom: string; occurredTo: string }, driverKey?: string): Promise<number> {
    const { rows } = await this.client.query(
      `SELECT * FROM bare_events WHERE "occurredAt" >= $1 AND "occurredAt" < $2 ${driverKey ? 'AND "driverKey" = $3' : ''}`,
      [period.occurredFrom, period.occurredTo, ...(driverKey ? [driverKey] : [])],
    );
    return rows.length;
  }

  close(): Promise<void> {
    return this.client.end();
  }
}
