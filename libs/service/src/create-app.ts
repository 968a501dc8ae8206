import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { SwaggerModule } from '@nestjs/swagger';
import { APPS, type Config } from '@trimodal/config';
import { type Log, Telemetry } from '@trimodal/telemetry';
import { Logger } from 'nestjs-pino';
import { guardRequests } from './access/guard';
import { KeyRing } from './access/key-ring';
import { BatchTransport } from './consumers/batch-transport';
import type { ServiceDefinition } from './definition';
import { asyncApiDocument } from './docs/asyncapi';
import { openApiDocument } from './docs/openapi';
import { observeRequests } from './http/observe';
import { drainRefusedBodies, explainRefusedBodies } from './http/refused-bodies';
import { KafkaUnavailableFilter } from './http/unavailable.filter';
import { validationPipes } from './http/validation';
import { refuseWrongMethods } from './http/wrong-method';
import { servePage } from './page/serve-page';
import { ServiceModule } from './service.module';

export async function createApp(
  definition: ServiceDefinition,
  config: Config,
  log: Log,
): Promise<NestFastifyApplication> {
  const adapter = new FastifyAdapter({
    bodyLimit: definition.bodyLimitBytes,
    requestTimeout: 5 * 60_000,
    // Shutdown answers in each app's own way, such as a SOAP fault.
    return503OnClosing: false,
    routerOptions: { maxParamLength: 256 },
  });
  const app = await NestFactory.create<NestFastifyApplication>(
    ServiceModule.around(definition, config),
    adapter,
    {
      logger: false,
      abortOnError: false,
      // Fastify reads JSON and text. Nest would add forms, which any web page can post.
      bodyParser: false,
    },
  );
  const nestLogger = app.get(Logger);
  // Nest announces each module and route as `log`.
  nestLogger.log = nestLogger.debug.bind(nestLogger);
  app.useLogger(nestLogger);

  const fastify = adapter.getInstance();
  observeRequests(fastify, app.get(Telemetry), log);
  guardRequests(fastify, app.get(KeyRing), config, APPS[definition.name]);
  refuseWrongMethods(fastify);
  drainRefusedBodies(fastify);
  explainRefusedBodies(fastify);
  app.useGlobalPipes(...validationPipes()).useGlobalFilters(new KafkaUnavailableFilter(adapter));

  SwaggerModule.setup('docs', app, () => openApiDocument(app, definition), {
    customSiteTitle: definition.name,
    swaggerOptions: { validatorUrl: null },
  });
  fastify.get('/docs-asyncapi', () => asyncApiDocument(definition, definition.topics(config)));

  await servePage(fastify, config, APPS[definition.name]);

  await definition.configure?.(app, config);
  app.connectMicroservice({ strategy: app.get(BatchTransport) });
  return app;
}
