import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { Config } from '@trimodal/config';
import type { ServiceDefinition } from '../definition';
import { ServiceModule } from '../service.module';
import { asyncApiDocument } from './asyncapi';
import { openApiDocument } from './openapi';

/** The app's OpenAPI and AsyncAPI documents. Nothing is started or connected. */
export async function describeApp(definition: ServiceDefinition, config: Config): Promise<object> {
  const root = ServiceModule.around(definition, config);
  const app = await NestFactory.create(root, new FastifyAdapter(), { preview: true, logger: ['error'] });
  return {
    openapi: openApiDocument(app, definition),
    asyncapi: asyncApiDocument(definition, definition.topics(config)),
  };
}
