import type { AisMessage, DecoderState } from '@trimodal/ais';
import type { StationKind, Track } from '@trimodal/events';
import { Column, Entity, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import type { Content } from '../publishing/outbox';

@Entity('tracks')
export class TrackRow {
  @PrimaryColumn('integer') mmsi!: number;
  @Column('json') track!: Track;
  /** See `stored-track.ts`. */
  @Column('text', { select: false }) memory!: string;
  @Column('text', { select: false }) recent!: string;
}

/** What searches and maps need of a track, in a table small enough to scan. */
@Entity('track_summaries')
export class SummaryRow {
  @PrimaryColumn('integer') mmsi!: number;
  @Column('integer') version!: number;
  @Column('text') kind!: StationKind;
  @Column('text', { name: 'ship_name', nullable: true }) shipName!: string | null;
  @Column('text', { name: 'call_sign', nullable: true }) callSign!: string | null;
  @Column('smallint', { name: 'ship_type', nullable: true }) shipType!: number | null;
  @Column('smallint', { name: 'navigation_status', nullable: true }) navigationStatus!: number | null;
  @Column('float8', { nullable: true }) latitude!: number | null;
  @Column('float8', { nullable: true }) longitude!: number | null;
  @Column('real', { name: 'speed_over_ground', nullable: true }) speedOverGround!: number | null;
  @Column('real', { name: 'course_over_ground', nullable: true }) courseOverGround!: number | null;
  @Column('smallint', { nullable: true }) heading!: number | null;
  @Column('timestamptz', { name: 'last_seen' }) lastSeen!: Date;
  /** When Kafka got its last message. Silence counts from here, so that an old log's tracks are not lost at once. */
  @Column('timestamptz', { name: 'heard_at' }) heardAt!: Date;
  @Column('boolean') lost!: boolean;
}

@Entity('messages')
export class MessageRow {
  @PrimaryColumn('integer') mmsi!: number;
  @PrimaryColumn('timestamptz', { name: 'received_at' }) receivedAt!: Date;
  /** The version of the track that this message made. */
  @PrimaryColumn('integer') version!: number;
  /** Set where the message is a point of the track's path. */
  @Column('float8', { nullable: true }) latitude!: number | null;
  @Column('float8', { nullable: true }) longitude!: number | null;
  @Column('json') message!: AisMessage;
}

/** The fragments that wait in one input partition, as of its stored position. */
@Entity('decoder_states')
export class DecoderStateRow {
  @PrimaryColumn('text') topic!: string;
  @PrimaryColumn('integer') partition!: number;
  @Column('json', { nullable: true }) state!: DecoderState | null;
}

@Entity('outbox')
export class OutboxRow {
  @PrimaryGeneratedColumn('identity', { type: 'bigint' }) id!: string;
  @Column('integer') partition!: number;
  @Column('smallint') format!: number;
  @Column('simple-json') content!: Content;
  @Column('text', { name: 'tracks_before' }) tracksBefore!: string;
}
