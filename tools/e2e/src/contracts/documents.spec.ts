import asyncApi3 from '@asyncapi/specs/schemas/3.0.0-without-$id.json';
import { Validator } from '@seriousme/openapi-schema-validator';
import { APP_NAMES } from '@trimodal/config';
import { TOPIC_NAMES } from '@trimodal/events';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { documentOf, misfits, operations } from './documents';
import { examplesOf } from './examples';

const validateAsyncApi = addFormats(new Ajv({ strict: false, logger: false })).compile(asyncApi3);

describe.each(APP_NAMES)('%s', (app) => {
  it('has a valid OpenAPI document, whose references resolve', async () => {
    expect(await new Validator().validate(documentOf(app, 'openapi'))).toEqual({ valid: true });
  });

  it('has a valid AsyncAPI document', () => {
    validateAsyncApi(documentOf(app, 'asyncapi'));

    expect(validateAsyncApi.errors).toBeNull();
  });

  it('has valid JSON Schemas', () => {
    const document = documentOf(app, 'schema');
    const ajv = addFormats(new Ajv({ allowUnionTypes: true, code: { optimize: false } })).addSchema(
      document,
      app,
    );

    for (const name of Object.keys(document.definitions))
      expect(ajv.getSchema(`${app}#/definitions/${encodeURIComponent(name)}`)).toBeInstanceOf(Function);
  });
});

it('has every topic in an AsyncAPI document', () => {
  const documented = APP_NAMES.flatMap((app) => Object.keys(documentOf(app, 'asyncapi').channels));

  expect(new Set(documented)).toEqual(new Set(Object.values(TOPIC_NAMES)));
});

it.each(
  operations()
    .flatMap(examplesOf)
    .filter(({ type }) => type === 'application/json'),
)('gives an example that fits its schema: $title', ({ operation: { app, requestBody }, type, body }) => {
  expect(misfits(app, 'openapi', requestBody.content[type].schema, body)).toEqual([]);
});
