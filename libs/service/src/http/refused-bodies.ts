import bytes from 'bytes';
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

/** Fastify's own messages name neither the limit nor the media type, which `curl -d` gets wrong by default. */
export function explainRefusedBodies(fastify: FastifyInstance): void {
  fastify.addHook('onError', (request, _reply, error, done) => {
    if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
      error.message = `The body is over the limit of ${bytes(request.routeOptions.bodyLimit)}`;
    } else if (error.code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') {
      const given = request.headers['content-type'] ?? 'missing';
      error.message = `The Content-Type is ${given}. Send the one that /docs names, such as application/json or text/plain`;
    }
    done();
  });
}
