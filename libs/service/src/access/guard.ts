import { applyDecorators, ForbiddenException } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiExtension } from '@nestjs/swagger';
import { type AppSection, type Config, ConfigError } from '@trimodal/config';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Scope } from './caller';
import { keyOf, type KeyRing } from './key-ring';
import { foreignHeader, isLoopback } from './origin';

/** `own`: the handler calls `KeyRing.admit` itself, because the key may be in the body. */
export type AccessRule = Scope | 'public' | 'own';

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: AccessRule;
  }
}

/** Overrides the usual rule: GET and HEAD need a read key, and every other method a write key. */
export function Access(access: AccessRule): MethodDecorator {
  return applyDecorators(RouteConfig({ access }), ApiExtension('x-access', access));
}

export function usualScope(method: string): Scope {
  return /^(GET|HEAD)$/i.test(method) ? 'read' : 'write';
}

export function refuseOpenListening(config: Config, section: AppSection): void {
  if (isLoopback(config[section].host) || config.auth.keys.length > 0 || config.auth.disabled) return;
  throw new ConfigError([
    `${section}.host is not loopback, so it needs auth.keys (see "trimodal keys create") or auth.disabled: true`,
  ]);
}

/** Checks every request before its body is read. */
export function guardRequests(
  fastify: FastifyInstance,
  keyRing: KeyRing,
  config: Config,
  section: AppSection,
): void {
  const publicUrl = URL.parse(config.publicUrls[section] ?? '') ?? undefined;
  const listensOnLoopback = isLoopback(config[section].host);
  // A container's port that is published on loopback is as open to web pages. Probes call it by other names.
  const publishedOnLoopback = config.auth.keys.length === 0 && isLoopback(publicUrl?.hostname ?? '');
  fastify.decorateRequest('caller', null);
  fastify.addHook('onRequest', (request, _reply, done) => {
    const access = ruleFor(request);
    const onLoopback = listensOnLoopback || (publishedOnLoopback && access !== 'public');
    const foreign = foreignHeader(request.headers, { onLoopback, publicUrl });
    if (foreign) {
      throw new ForbiddenException(
        `The ${foreign} header is foreign. Behind a proxy, set publicUrls.${section}`,
      );
    }
    if (access === 'read' || access === 'write')
      request.caller = keyRing.admit(keyOf(request.headers.authorization), access);
    done();
  });
  fastify.addHook('onSend', (request, reply, _payload, done) => {
    // Some SOAP clients send credentials only when challenged. A page asks for a key itself, and a browser would
    // answer a Basic challenge with a dialog of its own.
    const scheme = request.headers['sec-fetch-site'] ? 'Bearer' : 'Basic';
    if (reply.statusCode === 401) reply.header('www-authenticate', `${scheme} realm="trimodal"`);
    done();
  });
}

function ruleFor({ routeOptions: { url, config }, method }: FastifyRequest): AccessRule {
  // No route matched, or it is one of Swagger UI's, which take no decorator.
  if (url === undefined || url.startsWith('/docs')) return 'public';
  return config.access ?? usualScope(method);
}
