import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { Config } from '@trimodal/config';
import { KafkaClient } from '@trimodal/kafka';
import { type Log, TelemetrySdk } from '@trimodal/telemetry';
import { BatchTransport } from './consumers/batch-transport';
import { Readiness } from './health/readiness';

export async function shutDown(app: NestFastifyApplication, config: Config, log: Log): Promise<never> {
  log.info('Stopping');
  setTimeout(() => die(log, new Error('Shutdown took longer than shutdownTimeout')), config.shutdownTimeout);
  const [transport, kafka, telemetry] = [
    app.get(BatchTransport),
    app.get(KafkaClient),
    app.get(TelemetrySdk),
  ];
  app.get(Readiness).beginShutdown();
  // Requests in hand may wait for a consumer, so they finish first.
  await drainRequests(app);
  await transport.close();
  await app.close();
  await kafka.close();
  await telemetry.close().catch((err: unknown) => log.warn({ err }, 'The last telemetry could not be sent'));
  await transport.finished().catch((err: unknown) => die(log, err));
  log.info('Stopped');
  process.exit(0);
}

/** Requests get this long, so that one slow download cannot use up the time that a flush needs. */
const DRAIN_MS = 6000;

async function drainRequests(app: NestFastifyApplication): Promise<void> {
  const server = app.getHttpServer();
  // A kept-alive connection becomes idle only once its response is out.
  const sweep = setInterval(() => server.closeIdleConnections(), 20);
  const cut = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(sweep);
  clearTimeout(cut);
}

export function die(log: Log, err: unknown): never {
  log.fatal({ err }, 'The process cannot go on');
  process.exit(1);
}
