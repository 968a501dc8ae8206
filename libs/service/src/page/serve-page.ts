import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { AppSection, Config } from '@trimodal/config';
import type { FastifyInstance } from 'fastify';
import { pageHtml } from './page-html';

/** Beside the app's bundle. */
const PAGE_DIR = join(__dirname, 'page');

/** Nothing inline and nothing from elsewhere, so text that did get into the markup could neither run nor report. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Serves the app's page at `/`. It holds no data, so it takes no key: it asks for one when its API does. */
export async function servePage(
  fastify: FastifyInstance,
  config: Config,
  section: AppSection,
): Promise<void> {
  // Unit tests run an app from its source, where no page is built.
  if (!existsSync(PAGE_DIR)) return;

  await fastify.register(async (scope) => {
    scope.addHook('onRoute', (route) => {
      route.config = { ...route.config, access: 'public' };
    });
    scope.addHook('onRequest', (_request, reply, done) => {
      reply.headers({
        'content-security-policy': CONTENT_SECURITY_POLICY,
        'x-content-type-options': 'nosniff',
        'referrer-policy': 'same-origin',
      });
      done();
    });
    scope.get('/', async (_request, reply) => {
      // A build beside a running hub renames the files.
      const files = await readdir(PAGE_DIR);
      reply.type('text/html; charset=utf-8').header('cache-control', 'no-cache');
      return pageHtml(files, config, section);
    });
    await scope.register(fastifyStatic, {
      root: PAGE_DIR,
      prefix: '/page/',
      decorateReply: false,
      index: false,
      preCompressed: true,
      immutable: true,
      maxAge: '1y',
    });
  });
}
