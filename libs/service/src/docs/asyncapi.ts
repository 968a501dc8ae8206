import type { ServiceDefinition, TopicUse } from '../definition';
import { componentSchemas, schemaRef } from './contract';
import { API_VERSION } from './openapi';

export function asyncApiDocument(definition: ServiceDefinition, uses: TopicUse[]): object {
  return {
    asyncapi: '3.0.0',
    info: { title: definition.name, version: API_VERSION, description: definition.description },
    defaultContentType: 'application/json',
    channels: Object.fromEntries(
      uses.map(({ topic, description, values }) => [
        topic.name,
        { address: topic.name, description, messages: messagesOf(values) },
      ]),
    ),
    operations: Object.fromEntries(
      uses.flatMap(({ topic, actions }) =>
        actions.map((action) => [
          `${action}-${topic.name}`,
          { action, channel: { $ref: `#/channels/${topic.name}` } },
        ]),
      ),
    ),
    components: { schemas: reachableSchemas(componentSchemas(definition), uses) },
  };
}

function messagesOf(values: TopicUse['values']): object {
  if (values === 'text') return { Text: { contentType: 'text/plain', payload: { type: 'string' } } };
  if (values.length === 0) return { AnyEvent: { payload: { type: 'object' } } };
  return Object.fromEntries(values.map((type) => [type, { payload: schemaRef(type) }]));
}

/** Leaves out the types that only HTTP uses. */
function reachableSchemas(schemas: Record<string, object>, uses: TopicUse[]): Record<string, object> {
  const types = new Set(uses.flatMap(({ values }) => (values === 'text' ? [] : values)));
  // A Set's iterator also visits what is added on the way.
  for (const type of types) {
    for (const [, name] of JSON.stringify(schemas[type]).matchAll(/"#\/components\/schemas\/([^"]+)"/g)) {
      types.add(name);
    }
  }
  return Object.fromEntries([...types].map((type) => [type, schemas[type]]));
}
