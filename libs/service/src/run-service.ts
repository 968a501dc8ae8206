import { parseArgs } from 'node:util';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { APPS, type Config, ConfigError, loadConfig, parseConfig } from '@trimodal/config';
import { KafkaClient } from '@trimodal/kafka';
import { Log, logParams, TelemetrySdk } from '@trimodal/telemetry';
import { refuseOpenListening } from './access/guard';
import { BatchTransport } from './consumers/batch-transport';
import { createApp, describeApp } from './create-app';
import type { ServiceDefinition } from './definition';
import { announceReadiness } from './health/announce';
import { Readiness } from './health/readiness';

/** An app's whole `main`. It takes `--config FILE`, or `--describe` to print its API documents. */
export function runService(definition: ServiceDefinition): void {
  main(definition).catch((error: Error & { syscall?: string }) => {
    const usersToFix = error instanceof ConfigError || error.syscall === 'listen';
    process.stderr.write(`${definition.name}: ${usersToFix ? error.message : error.stack}\n`);
    process.exit(1);
  });
}

async function main(definition: ServiceDefinition): Promise<void> {
  const { values } = parseArgs({ options: { config: { type: 'string' }, describe: { type: 'boolean' } } });
  if (values.describe) {
    process.stdout.write(JSON.stringify(await describeApp(definition, parseConfig())));
    return;
  }

  const section = APPS[definition.name];
  const config = loadConfig(values);
  refuseOpenListening(config, section);
  const log = new Log(logParams(definition.name, config.logLevel));
  // The listeners stay, so that a second signal cannot cut a flush short.
  const signalled = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  process.on('uncaughtException', (err) => die(log, err));

  const app = await createApp(definition, config, log);
  const [readiness, kafka] = [app.get(Readiness), app.get(KafkaClient)];
  readiness.require('Kafka', () => kafka.prepare());
  await app.listen(config[section].port, config[section].host);
  await app.startAllMicroservices();
  log.info({ url: await app.getUrl() }, 'Listening');
  void announceReadiness(readiness, log, app.get(TelemetrySdk));
  app
    .get(BatchTransport)
    .finished()
    .catch((err: unknown) => readiness.stopping.aborted || die(log, err));

  await signalled;
  await shutDown(app, config, log);
}

async function shutDown(app: NestFastifyApplication, config: Config, log: Log): Promise<never> {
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

function die(log: Log, err: unknown): never {
  log.fatal({ err }, 'The process cannot go on');
  process.exit(1);
}
