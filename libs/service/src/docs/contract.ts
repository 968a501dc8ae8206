import { ApiResponse } from '@nestjs/swagger';
import type { ServiceDefinition } from '../definition';

export function schemaRef(type: string): { $ref: string } {
  return { $ref: `#/components/schemas/${type}` };
}

/** Documents a JSON response as one of the types that the app's `contract.ts` exports. */
export function Returns(type: string, description: string, status = 200): MethodDecorator {
  return ApiResponse({ status, description, schema: schemaRef(type) });
}

/** Documents an error that a route gives for reasons of its own. 400, 401, 403 and 503 are added to all. */
export function Fails(status: number, description: string): MethodDecorator {
  return Returns('HttpError', description, status);
}

/** The contract's schemas, as OpenAPI and AsyncAPI refer to them. */
export function componentSchemas({ contract }: ServiceDefinition): Record<string, object> {
  const json = JSON.stringify(contract.definitions).replaceAll('"#/definitions/', '"#/components/schemas/');
  return JSON.parse(json) as Record<string, object>;
}
