import type { FastifyInstance } from 'fastify';

/**
 * Fastify hangs up on a body that it refuses, so a client that is still sending sees a broken pipe and not the
 * reason. Kept open, the connection discards the rest, for at most the request timeout.
 */
export function drainRefusedBodies(fastify: FastifyInstance): void {
  fastify.addHook('onError', (_request, reply, _error, done) => {
    reply.removeHeader('connection');
    done();
  });
}
