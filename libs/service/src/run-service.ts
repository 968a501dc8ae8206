import { parseArgs } from 'node:util';
import { APPS, ConfigError, loadConfig, parseConfig } from '@trimodal/config';
import { KafkaClient } from '@trimodal/kafka';
import { Log, logParams, TelemetrySdk } from '@trimodal/telemetry';
import { refuseOpenListening } from './access/guard';
import { BatchTransport } from './consumers/batch-transport';
import { createApp } from './create-app';
import type { ServiceDefinition } from './definition';
import { describeApp } from './docs/describe-app';
import { announceReadiness } from './health/announce';
import { Readiness } from './health/readiness';
import { die, shutDown } from './shut-down';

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
