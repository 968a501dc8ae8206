import { ApiResponse } from '@nestjs/swagger';
import type { ServiceDefinition } from '../definition';

/** OpenAPI and AsyncAPI allow no angle brackets in a name, so `Page<Station>` becomes `Page_Station`. */
function componentName(type: string): string {
  return type.replace(/>+$/, '').replace(/[^\w.-]/g, '_');
}

export function schemaRef(type: string): { $ref: string } {
  return { $ref: `#/components/schemas/${componentName(type)}` };
}

/** Documents a JSON response as one of the types that the app's `contract.ts` exports. */
export function Returns(type: string, description: string, status = 200): MethodDecorator {
  return ApiResponse({ status, description, content: { 'application/json': { schema: schemaRef(type) } } });
}

/** Documents an error that a route gives for reasons of its own. 400, 401, 403 and 503 are added to all. */
export function Fails(status: number, description: string): MethodDecorator {
  return Returns('HttpError', description, status);
}

/** The contract's schemas, as OpenAPI and AsyncAPI refer to them. */
export function componentSchemas({ contract }: ServiceDefinition): Record<string, object> {
  const named = Object.entries(contract.definitions).map(([type, schema]) => [componentName(type), schema]);
  const json = JSON.stringify(Object.fromEntries(named)).replace(
    /"#\/definitions\/([^"]+)"/g,
    (_ref, type: string) => JSON.stringify(schemaRef(decodeURIComponent(type)).$ref),
  );
  return JSON.parse(json) as Record<string, object>;
}
