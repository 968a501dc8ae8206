import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { usualScope } from '../access/guard';
import type { ServiceDefinition } from '../definition';
import { componentSchemas, schemaRef } from './contract';

export const API_VERSION = '1.0.0';

const HTTP_ERROR = {
  type: 'object',
  required: ['statusCode', 'message'],
  properties: {
    statusCode: { type: 'integer' },
    error: { type: 'string' },
    message: {
      description: 'What is wrong. A bad request gets one entry for each field.',
      oneOf: [{ type: 'string' }, { type: 'array', items: { type: 'string' } }],
    },
  },
};

const COMMON_ERRORS = {
  400: 'The request is not valid.',
  401: 'The hub has keys, and the request has none of them.',
  403: 'The key does not allow this.',
  503: 'A service that this needs is down. Try again.',
};

const BODY_ERRORS = { 413: 'The body is too large.', 415: 'The body has the wrong media type.' };

interface Operation {
  'x-access'?: string;
  requestBody?: object;
  security?: object[];
  responses: Record<string, object>;
}

export function openApiDocument(app: INestApplication, definition: ServiceDefinition): OpenAPIObject {
  const outline = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle(definition.name)
    .setDescription(definition.description)
    .setVersion(API_VERSION)
    .addBearerAuth({ type: 'http', bearerFormat: 'API key' })
    .addBasicAuth({ type: 'http', description: 'Any user name, and the API key as the password.' })
    .build();
  const document = SwaggerModule.createDocument(app, outline, {
    operationIdFactory: (controller, method) => `${controller.replace(/Controller$/, '')}_${method}`,
  });
  const components = (document.components ??= {});
  for (const request of Object.values(components.schemas ?? {})) allowNull(request as RequestSchema);
  components.schemas = { ...components.schemas, ...componentSchemas(definition), HttpError: HTTP_ERROR };
  document.paths = { ...definition.pluginPaths, ...document.paths };
  for (const path of Object.values(document.paths)) {
    for (const [method, operation] of Object.entries(path)) describeAccess(method, operation as Operation);
  }
  return document;
}

interface RequestSchema {
  required?: string[];
  properties?: Record<string, { description?: string }>;
}

/** class-validator takes null for a field that is left out, as clients in typed languages send it. */
function allowNull({ required = [], properties = {} }: RequestSchema): void {
  for (const [name, { description, ...field }] of Object.entries(properties)) {
    if (!required.includes(name))
      Object.assign(properties, { [name]: { description, anyOf: [field, { type: 'null' }] } });
  }
}

function describeAccess(method: string, operation: Operation): void {
  const access = (operation['x-access'] ??= usualScope(method));
  // The empty requirement stands for a hub that has no keys.
  operation.security = access === 'public' ? [] : [{ bearer: [] }, { basic: [] }, {}];
  if (access === 'public' || access === 'own') return;
  for (const [status, description] of Object.entries({
    ...COMMON_ERRORS,
    ...(operation.requestBody && BODY_ERRORS),
  })) {
    operation.responses[status] ??= {
      description,
      content: { 'application/json': { schema: schemaRef('HttpError') } },
    };
  }
}
