import layout from '@trimodal/schemas/sources/postgresql/yellowfox.sql';
import type { Fleet, FleetDriver, FleetVehicle } from '@trimodal/tachograph/generate';
import { Client } from 'pg';

const DATABASE = 'demo_yellowfox';

// The default code tables.
const CARD_IN_FIRST_SLOT = 0;
const ACTIVITY_IN_FIRST_SLOT = 2;
const CARD_STATES = { OUT: 0, IN: 1 };
const ACTIVITY_STATES = { BREAK_REST: 0, AVAILABILITY: 1, WORK: 2, DRIVE: 3 };

/** A database of its own on the hub's server, where an operator would have one elsewhere. */
export function yellowFoxUrl(hubDatabaseUrl: string): string {
  return new URL(`/${DATABASE}`, hubDatabaseUrl).href;
}

export async function fillYellowFox(hubDatabaseUrl: string, { drivers, vehicles }: Fleet): Promise<void> {
  await connected(hubDatabaseUrl, async (server) => {
    await server.query(`DROP DATABASE IF EXISTS ${DATABASE} WITH (FORCE)`);
    await server.query(`CREATE DATABASE ${DATABASE}`);
  });
  await connected(yellowFoxUrl(hubDatabaseUrl), async (database) => {
    const fill = (table: string, key: string, rows: object[]): Promise<unknown> =>
      database.query(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [
        JSON.stringify(rows.map((row, index) => ({ [key]: index + 1, ...row }))),
      ]);
    await database.query(layout);
    await fill('yellowfox_positions', 'id', vehicles.flatMap(positionsOf));
    await fill(
      'yellowfox_d8_bookings',
      'eventid',
      drivers.flatMap((one) => bookingsOf(one, vehicles)),
    );
  });
}

function positionsOf(vehicle: FleetVehicle): object[] {
  return vehicle.positions().map(({ occurredAt, ignition, latitude, longitude, speedKmh, odometerKm }) => ({
    utcdate: occurredAt,
    vehicle: vehicle.registration,
    lat: latitude,
    lon: longitude,
    speed: speedKmh,
    ign: Number(ignition),
    km: odometerKm,
  }));
}

function bookingsOf(driver: FleetDriver, vehicles: FleetVehicle[]): object[] {
  return driver.timeline().flatMap(({ activityType, startedAt, endedAt, vehicleKey }, index, all) => {
    const vehicle = vehicles.find((one) => one.vehicleKey === vehicleKey)?.registration;
    if (!vehicle) return [];
    const booking = (booked_at: string, eventtype: number, state: number): object => ({
      booked_at,
      vehicle,
      card_number: driver.cardNumber,
      eventtype,
      state,
    });
    const isFirst = all[index - 1]?.vehicleKey !== vehicleKey;
    const isLast = all[index + 1]?.vehicleKey !== vehicleKey;
    return [
      ...(isFirst ? [booking(startedAt, CARD_IN_FIRST_SLOT, CARD_STATES.IN)] : []),
      booking(startedAt, ACTIVITY_IN_FIRST_SLOT, ACTIVITY_STATES[activityType]),
      ...(isLast ? [booking(endedAt, CARD_IN_FIRST_SLOT, CARD_STATES.OUT)] : []),
    ];
  });
}

async function connected(connectionString: string, work: (client: Client) => Promise<void>): Promise<void> {
  const client = new Client({ connectionString });
  await client.connect();
  await work(client).finally(() => client.end());
}
