// The documents in schemas/, as a client would read them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { APP_NAMES, type AppName } from '@trimodal/config';
import Ajv2020 from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { ROOT } from '../kit/programs';

export interface Schema {
  $ref?: string;
  example?: unknown;
  default?: unknown;
  properties?: Record<string, Schema>;
}

interface Media {
  schema: Schema;
  examples?: Record<string, { value: unknown }>;
}

interface Described {
  security: object[];
  parameters?: { name: string; in: string; required?: boolean; example?: unknown; schema: Schema }[];
  requestBody?: { content: Record<string, Media> };
  responses: Record<string, { content?: Record<string, Media> }>;
}

export interface Operation extends Described {
  app: AppName;
  method: string;
  path: string;
}

interface Document {
  paths: Record<string, Record<string, Described>>;
  channels: Record<string, { address: string; messages: Record<string, { payload: Schema }> }>;
  components: { schemas: Record<string, Schema> };
}

export function documentOf(app: AppName, kind: 'openapi' | 'asyncapi' | 'schema'): Document {
  return JSON.parse(readFileSync(join(ROOT, 'schemas', `${app}.${kind}.json`), 'utf8')) as Document;
}

export function operations(): Operation[] {
  return APP_NAMES.flatMap((app) =>
    Object.entries(documentOf(app, 'openapi').paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, rest]) => ({ ...rest, app, path, method: method.toUpperCase() })),
    ),
  );
}

const ajv = addFormats(new Ajv2020({ strict: false, logger: false }));

/** Why `value` does not fit a schema of the document. Empty if it does. */
export function misfits(
  app: AppName,
  kind: 'openapi' | 'asyncapi',
  schema: object,
  value: unknown,
): string[] {
  const id = `${app}.${kind}`;
  if (!ajv.getSchema(id)) ajv.addSchema({ components: documentOf(app, kind).components }, id);
  const inDocument = JSON.stringify(schema).replaceAll('"#/components/', `"${id}#/components/`);
  const validate = ajv.compile(JSON.parse(inDocument) as object);
  validate(value);
  return (validate.errors ?? []).map(({ instancePath, message }) => `${instancePath} ${message}`);
}
