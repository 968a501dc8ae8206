import compress from '@fastify/compress';
import contract from '@trimodal/schemas/ais-track-handler.schema.json';
import { runService } from '@trimodal/service';
import { SeaModule } from './sea.module';

runService({
  name: 'ais-track-handler',
  description:
    'Decodes the NMEA lines of AIS receivers, keeps one merged track for each MMSI with all its messages, ' +
    'and publishes every change.',
  module: SeaModule,
  contract,
  topics: ({ topics }) => [
    {
      topic: topics.nmea,
      actions: ['receive', 'send'],
      description: 'One or more NMEA lines a record. The key names the receiver.',
      values: 'text',
    },
    {
      topic: topics.aisMessages,
      actions: ['send', 'receive'],
      description:
        'Each message, followed by the track that it created or updated. The key is the nine-digit MMSI.',
      values: ['AisMessageRecord', 'AisTrackRecord'],
    },
    {
      topic: topics.systemAlerts,
      actions: ['send'],
      description: 'What each reception held, distress devices and lost tracks.',
      values: [
        'NmeaReceivedAlert',
        'TracksCreatedAlert',
        'MessageProcessedAlert',
        'DistressAlert',
        'TrackLostAlert',
      ],
    },
    {
      topic: topics.nmeaRejected,
      actions: ['send'],
      description: 'Each line that could not be used, with the reason. The key is its source.',
      values: ['NmeaRejectedRecord'],
    },
  ],
  bodyLimitBytes: 16 * 1024 * 1024,
  async configure(app) {
    const fastify = app.getHttpAdapter().getInstance();
    // Lines stay bytes, so that one garbled line is rejected by itself and not with its whole request.
    fastify.removeAllContentTypeParsers();
    fastify.addContentTypeParser('text/plain', { parseAs: 'buffer' }, (_request, body, done) =>
      done(null, body),
    );
    // Lists of tracks shrink to a sixth at the quickest level.
    await app.register(compress, {
      encodings: ['gzip'],
      zlibOptions: { level: 1 },
      globalDecompression: false,
    });
  },
});
