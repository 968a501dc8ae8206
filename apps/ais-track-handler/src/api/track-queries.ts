import { Injectable } from '@nestjs/common';
import { Database } from '@trimodal/database';
import type { Track } from '@trimodal/events';
import { pageOf } from '@trimodal/service';
import type { EntityManager, SelectQueryBuilder } from 'typeorm';
import { MessageRow, SummaryRow, TrackRow } from '../storage/entities';
import { type Mappable, type PathFeature, pathFeature, trackFeature, type Waypoint } from './geojson';
import type { MessagePage, TrackFeatures, TrackPage } from './pages';
import type { MessagesQuery, PathQuery, PeriodQuery, TracksQuery } from './requests';

const MAP_FIELDS = [
  'mmsi',
  'version',
  'kind',
  'latitude',
  'longitude',
  'shipName',
  'shipType',
  'navigationStatus',
  'speedOverGround',
  'courseOverGround',
  'heading',
] satisfies (keyof Mappable)[];

/** Long lists are read as raw rows: making an entity of each would take longer than the query. */
@Injectable()
export class TrackQueries {
  constructor(private readonly database: Database) {}

  async track(mmsi: number): Promise<Track | undefined> {
    const row = await this.database.session(({ manager }) => manager.findOneBy(TrackRow, { mmsi }));
    return row?.track;
  }

  async tracks(query: TracksQuery, limit: number): Promise<TrackPage> {
    const rows = await this.database.session(({ manager }) =>
      search(manager, query, limit)
        .select('(SELECT track FROM tracks WHERE tracks.mmsi = s.mmsi)', 'track')
        .getRawMany<{ track: Track }>(),
    );
    return pageOf(
      rows.map(({ track }) => track),
      limit,
      ({ mmsi }) => String(mmsi),
    );
  }

  async features(query: TracksQuery, limit: number): Promise<TrackFeatures> {
    const rows = await this.database.session(({ manager }) =>
      search(manager, query, limit)
        .select(`to_char(s.lastSeen, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`, 'lastSeen')
        .addSelect(MAP_FIELDS.map((field) => `s.${field} AS "${field}"`))
        .getRawMany<Mappable>(),
    );
    const { items, next } = pageOf(rows, limit, ({ mmsi }) => String(mmsi));
    return { type: 'FeatureCollection', features: items.map(trackFeature), next };
  }

  async messages(track: Track, query: MessagesQuery): Promise<MessagePage> {
    const { order, limit, cursor } = query;
    const rows = await this.database.session(({ manager }) => {
      const builder = history(manager, track, query, order === 'asc' ? 'ASC' : 'DESC');
      if (cursor) {
        const [ms, version] = cursor.split('_').map(Number);
        const beyond = `(m.receivedAt, m.version) ${order === 'asc' ? '>' : '<'} (:at, CAST(:version AS bigint))`;
        builder.andWhere(beyond, { at: new Date(ms), version });
      }
      return builder.limit(limit + 1).getMany();
    });
    const { items, next } = pageOf(rows, limit, (last) => `${last.receivedAt.getTime()}_${last.version}`);
    return { items: items.map(({ message }) => message), next };
  }

  async path(track: Track, query: PathQuery): Promise<PathFeature> {
    const newestFirst = await this.database.session(({ manager }) =>
      history(manager, track, query, 'DESC')
        .select(['m.latitude AS latitude', 'm.longitude AS longitude', 'm.receivedAt AS "receivedAt"'])
        .andWhere('m.latitude IS NOT NULL')
        .limit(query.limit + 1)
        .getRawMany<Waypoint>(),
    );
    return pathFeature(
      track.mmsi,
      newestFirst.slice(0, query.limit).reverse(),
      newestFirst.length > query.limit,
    );
  }
}

/** In order of MMSI, which never changes, so that paging meets every track once however they move. */
function search(manager: EntityManager, query: TracksQuery, limit: number): SelectQueryBuilder<SummaryRow> {
  const { bbox, kind, name, since, lost, cursor } = query;
  const builder = manager
    .createQueryBuilder(SummaryRow, 's')
    .orderBy('s.mmsi')
    .limit(limit + 1);
  if (bbox) {
    const longitude = `s.longitude >= :west ${bbox.west <= bbox.east ? 'AND' : 'OR'} s.longitude <= :east`;
    builder.andWhere(`s.latitude BETWEEN :south AND :north AND (${longitude})`, bbox);
  }
  if (kind) builder.andWhere('s.kind = ANY(:kind)', { kind });
  if (name) {
    // AIS has only capital letters. With LIKE, the planner can tell a rare name from a common one.
    const part = name
      .trim()
      .toUpperCase()
      .replace(/[\\%_]/g, '\\$&');
    builder.andWhere('(s.shipName LIKE :pattern OR s.callSign LIKE :pattern)', { pattern: `%${part}%` });
  }
  if (since) builder.andWhere('s.lastSeen >= :since', { since });
  if (lost !== undefined) builder.andWhere('s.lost = :lost', { lost });
  if (cursor) builder.andWhere('s.mmsi > CAST(:cursor AS bigint)', { cursor });
  return builder;
}

function history(
  manager: EntityManager,
  { mmsi, firstSeen, lastSeen }: Track,
  { since, until }: PeriodQuery,
  direction: 'ASC' | 'DESC',
): SelectQueryBuilder<MessageRow> {
  const builder = manager
    .createQueryBuilder(MessageRow, 'm')
    // The track's own span spares PostgreSQL a look into the other days.
    .where('m.mmsi = :mmsi AND m.receivedAt BETWEEN :firstSeen AND :lastSeen', { mmsi, firstSeen, lastSeen })
    .orderBy({ 'm.receivedAt': direction, 'm.version': direction });
  if (since) builder.andWhere('m.receivedAt >= :since', { since });
  if (until) builder.andWhere('m.receivedAt < :until', { until });
  return builder;
}
