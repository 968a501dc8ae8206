import { driverKeyOf, vehicleKeyOf, withoutNation } from '@trimodal/events';
import { compareText, DAY_MS, groupBy, type Span, widened } from '@trimodal/processing';
import { LRUCache } from 'lru-cache';
import { readVehicleKey, type SubjectType } from '../../requests/keys';
import type { KnownSubjects } from '../known-subjects';
import { answers, type RecordQuery, refuseTooManyEvents, type Source, type SourceRecord } from '../source';
import { type Cell, columnList, flagOf, numberOf, textOf, timeOf } from './cells';
import type { Select, SourceConnection } from './connection';
import { LONGEST_WORK_MS, type Report, yellowFoxRecords } from './yellowfox-records';

/** How far from a window the booking is sought that began or ended a rest, or the use of a card. */
const REACH_MS = 92 * DAY_MS;
const CACHED_RECORDS = 200_000;

const COLUMNS = [
  'row_id',
  'occurred_at',
  'vehicle',
  'card_number',
  'event_type',
  'state',
  'ignition',
  'latitude',
  'longitude',
  'speed_kmh',
  'odometer_km',
] as const;

type Row = Record<(typeof COLUMNS)[number], Cell>;

export interface YellowFoxSetting {
  /** The time that the execution reads in full. */
  horizon: Span;
  known(): Promise<KnownSubjects>;
  maxRows: number;
  warn: (text: string) => void;
}

/** The operator's YellowFox database. Its rows are points in the life of a vehicle, so it is read by vehicle. */
export class YellowFoxSource implements Source {
  private readonly vehicles = new LRUCache<string, SourceRecord[], { key: string; window: Span }>({
    maxSize: CACHED_RECORDS,
    sizeCalculation: (records) => records.length + 1,
    fetchMethod: (_id, _stale, { context }) => this.readVehicle(context.key, context.window),
    ignoreFetchAbort: true,
  });
  /** What the database calls each vehicle, by its key. */
  private directory?: Map<string, string[]>;

  constructor(
    private readonly connection: SourceConnection,
    private readonly setting: YellowFoxSetting,
  ) {}

  async keys(type: SubjectType, window: Span): Promise<string[]> {
    if (type === 'vehicle') return [...(await this.vehicleNames()).keys()];
    const known = await this.setting.known();
    const cards = await this.distinct('card_number', (rows) =>
      this.bookings(rows, widened(window, REACH_MS, 0)),
    );
    return cards.map((card) => this.driverKey(card, known));
  }

  async load(query: RecordQuery): Promise<SourceRecord[]> {
    const { of, key, window } = query;
    const found: SourceRecord[][] = [];
    for (const vehicleKey of of === 'driver' ? await this.vehiclesOf(key, window) : [key]) {
      const id = `${vehicleKey} ${window.startMs} ${window.endMs}`;
      const records = await this.vehicles.forceFetch(id, { context: { key: vehicleKey, window } });
      found.push(records.filter((record) => answers(record, query)));
    }
    return found.flat();
  }

  /** Those with a booking of the driver's card in the window, and those of its last booking before. */
  private async vehiclesOf(driverKey: string, window: Span): Promise<Set<string>> {
    const uses = await this.connection.read<{ vehicle: Cell; last_at: Cell }>((rows) =>
      this.bookings(rows, widened(window, REACH_MS, 0))
        .select('vehicle AS vehicle, MAX(occurred_at) AS last_at')
        .andWhere("card_number LIKE :card ESCAPE '!'", {
          card: `${withoutNation(driverKey).replace(/[!%_[]/g, '!$&')}%`,
        })
        .groupBy('vehicle'),
    );
    const lastTimes = uses.map((use) => timeOf(use.last_at) ?? -Infinity);
    const sinceMs = Math.max(...lastTimes.filter((ms) => ms < window.startMs));
    const known = await this.setting.known();
    const names = uses.flatMap((use, index) => (lastTimes[index] >= sinceMs && textOf(use.vehicle)) || []);
    return new Set(names.map((name) => this.vehicleKey(name, known)));
  }

  private async readVehicle(vehicleKey: string, window: Span): Promise<SourceRecord[]> {
    const names = (await this.vehicleNames()).get(vehicleKey);
    if (!names) return [];
    const { maxRows, warn } = this.setting;
    const near = widened(window, LONGEST_WORK_MS);
    const ofVehicle = (rows: Select): Select => rows.andWhere('vehicle IN (:...names)', { names });

    const rows = await this.connection.read<Row>((all) =>
      ofVehicle(this.within(all, near))
        .select(columnList(COLUMNS))
        .limit(maxRows + 1),
    );
    refuseTooManyEvents(rows.length, maxRows);
    const before = { startMs: window.startMs - REACH_MS, endMs: near.startMs };
    const after = { startMs: near.endMs, endMs: window.endMs + REACH_MS };
    const edges = [
      ...(await this.firstOfEachType('DESC', (all) => ofVehicle(this.bookings(all, before)))),
      ...(await this.firstOfEachType('ASC', (all) => ofVehicle(this.bookings(all, after)))),
    ];

    const known = await this.setting.known();
    const reports = [...rows, ...edges].flatMap((row) => this.reportOf(row, known));
    reports.sort((a, b) => a.atMs - b.atMs || compareText(a.rowId, b.rowId));
    return yellowFoxRecords(
      { vehicleKey, reports, nowMs: Date.now() },
      this.connection.config.yellowFox,
      warn,
    );
  }

  private firstOfEachType(order: 'ASC' | 'DESC', narrow: (rows: Select) => Select): Promise<Row[]> {
    const place = `RANK() OVER (PARTITION BY event_type ORDER BY occurred_at ${order}) AS place`;
    return this.connection.read<Row>((rows) => {
      const ranked = narrow(rows).select(`${columnList(COLUMNS)}, ${place}`);
      return rows
        .createQueryBuilder()
        .select('*')
        .from(`(${ranked.getQuery()})`, 'ranked')
        .where('place = 1')
        .setParameters(ranked.getParameters());
    });
  }

  private async vehicleNames(): Promise<Map<string, string[]>> {
    if (this.directory) return this.directory;
    const { horizon } = this.setting;
    const known = await this.setting.known();
    const names = new Set([
      ...(await this.distinct('vehicle', (rows) => this.within(rows, horizon))),
      ...(await this.distinct('vehicle', (rows) => this.bookings(rows, widened(horizon, REACH_MS)))),
    ]);
    return (this.directory = groupBy(names, (name) => this.vehicleKey(name, known)));
  }

  /** As they are stored, padding included, so that they find their rows again. */
  private async distinct(column: keyof Row, narrow: (rows: Select) => Select): Promise<string[]> {
    const rows = await this.connection.read<{ name: Cell }>((all) =>
      narrow(all).select(column, 'name').distinct(),
    );
    return rows.flatMap(({ name }) => (textOf(name) ? [String(name)] : []));
  }

  private within(rows: Select, { startMs, endMs }: Span): Select {
    return rows.where('occurred_at >= :windowStart AND occurred_at < :windowEnd', {
      windowStart: this.connection.time(startMs),
      windowEnd: this.connection.time(endMs),
    });
  }

  private bookings(rows: Select, window: Span): Select {
    return this.within(rows, window).andWhere('event_type IS NOT NULL');
  }

  private reportOf(row: Row, known: KnownSubjects): Report[] {
    const [rowId, atMs, card] = [textOf(row.row_id), timeOf(row.occurred_at), textOf(row.card_number)];
    if (rowId === undefined || atMs === undefined) {
      this.setting.warn(
        'YELLOWFOX_DB: rows are left out, because their row_id is empty or occurred_at is no time',
      );
      return [];
    }
    const eventType = numberOf(row.event_type);
    return [
      {
        rowId,
        atMs,
        driverKey: card && eventType !== undefined ? this.driverKey(card, known) : undefined,
        eventType,
        state: numberOf(row.state),
        ignition: flagOf(row.ignition),
        latitude: numberOf(row.latitude),
        longitude: numberOf(row.longitude),
        speedKmh: numberOf(row.speed_kmh),
        odometerKm: numberOf(row.odometer_km),
      },
    ];
  }

  private driverKey(cardNumber: string, known: KnownSubjects): string {
    const driver = known.driver(cardNumber.trim());
    if (driver && !driver.guessed) return driver.key;
    const key = driver?.key ?? driverKeyOf(this.connection.config.yellowFox.nation, cardNumber.trim());
    this.setting.warn(
      `YELLOWFOX_DB: the card ${withoutNation(key)} names no nation and matches no single driver of the tenant, so it is taken to be ${key}`,
    );
    return key;
  }

  private vehicleKey(name: string, known: KnownSubjects): string {
    const { vehicles, nation } = this.connection.config.yellowFox;
    return readVehicleKey(vehicles[name.trim()]) ?? known.vehicleKey(name) ?? vehicleKeyOf(nation, name);
  }
}
