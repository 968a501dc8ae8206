import multipart from '@fastify/multipart';
import contract from '@trimodal/schemas/runtime-processing-api.schema.json';
import { runService } from '@trimodal/service';
import { AppModule } from './app.module';
import { EVENTS_PATH, MAX_EVENTS_BYTES } from './events/events.controller';
import { MAX_FILES, uploadTooLarge, ZIP_TYPES } from './files/uploaded-files';

runService({
  name: 'runtime-processing-api',
  description:
    'Loads canonical road events from tachograph files, source databases and its own store, partitions them by ' +
    'driver or vehicle, and runs a processing plan on each partition.',
  module: AppModule,
  contract,
  topics: ({ topics }) => [
    {
      topic: topics.runtimeEvents,
      actions: ['receive'],
      description: 'One canonical event a record, with its `tenantKey`. Sending one again changes nothing.',
      values: ['TenantEvent'],
    },
    {
      topic: topics.runtimeTasks,
      actions: ['send', 'receive'],
      description: 'The partitions of asynchronous executions, which all replicas share.',
      values: ['PartitionTask'],
    },
    {
      topic: topics.runtimeResults,
      actions: ['send'],
      description: 'Each finished partition of an asynchronous execution, keyed by `executionId`.',
      values: ['PartitionAnnouncement'],
    },
  ],

  async configure(app, { road }) {
    const fastify = app.getHttpAdapter().getInstance();
    fastify.addHook('onRoute', (route) => {
      if (route.url === `/${EVENTS_PATH}`) route.bodyLimit = MAX_EVENTS_BYTES;
    });
    await fastify.register(multipart, { limits: { fileSize: road.maxUploadSize, parts: MAX_FILES + 1 } });
    const asBytes = { parseAs: 'buffer', bodyLimit: road.maxUploadSize } as const;
    fastify.addContentTypeParser(ZIP_TYPES, asBytes, (_request, body, done) => done(null, body));
    // A zip has its parser's limit, where every other body has its route's.
    fastify.addHook('onError', (request, _reply, error, done) => {
      if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE' && ZIP_TYPES.includes(request.mediaType ?? '')) {
        error.message = uploadTooLarge(road.maxUploadSize).message;
      }
      done();
    });
  },
});
