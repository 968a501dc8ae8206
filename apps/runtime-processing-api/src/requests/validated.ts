import { BadRequestException, type Type } from '@nestjs/common';
import { requestValidation } from '@trimodal/service';
import { isObject } from './json';

/** What the global pipe does, for a handler that has more to check in the same breath. */
export async function validated<Request>(metatype: Type<Request>, body: unknown): Promise<Request> {
  if (!isObject(body)) {
    throw new BadRequestException(['the body must be a JSON object']);
  }
  return (await requestValidation.transform(body, { type: 'body', metatype })) as Request;
}

/** The fields that a 400 names. Any other error is thrown on. */
export function problemsIn(error: unknown): string[] {
  if (!(error instanceof BadRequestException)) throw error;
  return (error.getResponse() as { message: string[] }).message;
}
