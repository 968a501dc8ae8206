import { documentOf, type Operation, type Schema } from './documents';

/** A request as "Try it out" fills it in. */
export interface Example {
  title: string;
  operation: Operation;
  type?: string;
  body?: unknown;
}

/** One for each named example of the body, or else the one that the schemas' own examples make. */
export function examplesOf(operation: Operation): Example[] {
  const title = `${operation.app} ${operation.method} ${operation.path}`;
  const [type, media] = Object.entries(operation.requestBody?.content ?? {})[0] ?? [];
  if (!media?.examples) return [{ title, operation, type, body: media && sampleOf(operation, media.schema) }];
  return Object.entries(media.examples).map(([name, { value }]) => ({
    title: `${title} ${name}`,
    operation,
    type,
    body: value,
  }));
}

function sampleOf({ app }: Operation, schema: Schema): unknown {
  const name = schema.$ref?.split('/').at(-1);
  const { example, properties = {} } = name ? documentOf(app, 'openapi').components.schemas[name] : schema;
  return (
    example ?? Object.fromEntries(Object.entries(properties).map(([key, field]) => [key, field.example]))
  );
}

/** The path and query, with each required parameter from `known`, or else from its example. */
export function targetOf({ path, parameters = [] }: Operation, known: Record<string, string>): string {
  const query = new URLSearchParams();
  for (const { name, required, example, schema, in: place } of parameters) {
    if (!required) continue;
    const value = known[name] ?? ((example ?? schema.example ?? schema.default) as string | undefined);
    if (value === undefined) throw new Error(`${path} has no example of ${name}`);
    if (place === 'path') path = path.replace(`{${name}}`, encodeURIComponent(value));
    else query.set(name, value);
  }
  return query.size > 0 ? `${path}?${query.toString()}` : path;
}
