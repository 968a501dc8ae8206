import { MethodNotAllowedException } from '@nestjs/common';
import type { FastifyInstance } from 'fastify';

/** Fastify would answer 404, which tells a caller that the path is wrong when only the method is. */
export function refuseWrongMethods(fastify: FastifyInstance): void {
  fastify.addHook('onRequest', ({ is404, url, method: asked }, reply, done) => {
    const allowed = is404
      ? fastify.supportedMethods.filter((method) => fastify.findRoute({ method, url }))
      : [];
    if (allowed.length === 0 || allowed.includes(asked)) return done();
    reply.header('allow', allowed.join(', '));
    throw new MethodNotAllowedException(`This path takes ${allowed.join(', ')}`);
  });
}
