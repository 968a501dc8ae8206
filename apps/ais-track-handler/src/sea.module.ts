import { Module } from '@nestjs/common';
import { Database, DatabaseModule } from '@trimodal/database';
import { Readiness } from '@trimodal/service';
import { LiveTracks } from './api/live-tracks';
import { NmeaController } from './api/nmea.controller';
import { StreamController } from './api/stream.controller';
import { TrackQueries } from './api/track-queries';
import { TracksController } from './api/tracks.controller';
import { Housekeeper } from './housekeeping/housekeeper';
import { Outbox } from './publishing/outbox';
import { NmeaConsumer } from './reception/nmea.consumer';
import { ReceptionTelemetry } from './reception/reception-telemetry';
import { SEA_SCHEMA } from './storage/schema';

@Module({
  imports: [DatabaseModule.owning(SEA_SCHEMA)],
  controllers: [NmeaConsumer, NmeaController, TracksController, StreamController],
  providers: [Outbox, ReceptionTelemetry, Housekeeper, TrackQueries, LiveTracks],
})
export class SeaModule {
  constructor(readiness: Readiness, database: Database) {
    readiness.require('PostgreSQL', () => database.check());
  }
}
