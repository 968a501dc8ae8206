import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '@trimodal/config';
import type { KafkaClient } from '@trimodal/kafka';
import { directUrl } from '../hub/apps';
import type { Demo } from '../hub/hub';
import { connectToGateway } from '../rail/gateway-client';
import { say, step } from '../stack/toolchain/steps';
import { connectKafka } from '../topics/connect';
import { AppClient } from './app-client';
import { downloadStream } from './drivers/downloads';
import { sendExampleDriver } from './drivers/example-driver';
import { telematicsStream } from './drivers/telematics';
import { Progress } from './progress';
import { demoSettings } from './settings';
import { shipStream } from './ships/ships';
import type { Stream } from './stream';
import { trainStream } from './trains/trains';

export const DEMO: Demo = {
  settings: demoSettings,

  async run(config, dataDir, stopping, onFilled) {
    const kafka = await connectKafka(config);
    try {
      const progress = new Progress(dataDir);
      const streams = await openStreams(config, kafka);
      await step('Sending generated trains, ships and drivers', () => fill(config, streams, progress));
      if (stopping.aborted) return;
      await onFilled();
      await Promise.all(streams.map((stream) => keepFlowing(stream, progress, stopping)));
    } finally {
      await kafka.close();
    }
  },
};

async function openStreams(config: Config, kafka: KafkaClient): Promise<Stream[]> {
  return [
    trainStream(await connectToGateway(directUrl(config, 'rail'), config.apiKey)),
    shipStream(kafka, config.topics.nmea.name),
    downloadStream(new AppClient(config, 'road')),
    telematicsStream(kafka, config.topics.runtimeEvents.name),
  ];
}

async function fill(config: Config, streams: Stream[], progress: Progress): Promise<void> {
  const sent = [
    progress.once('example driver', () =>
      sendExampleDriver(new AppClient(config, 'road'), config.database.url),
    ),
    ...streams.map((stream) => progress.advance(stream, Date.now())),
  ];
  // One failure must not cut the others short, or the next start would send their first part again.
  await Promise.allSettled(sent);
  await Promise.all(sent);
  await new AppClient(config, 'views').post('/api/flush');
}

/** A round in hand is finished, for the same reason. */
async function keepFlowing(stream: Stream, progress: Progress, stopping: AbortSignal): Promise<void> {
  let wasFailing = false;
  while (await sleep(stream.everyMs, true, { signal: stopping }).catch(() => false)) {
    try {
      await progress.advance(stream, Date.now());
      wasFailing = false;
    } catch (error) {
      if (!wasFailing) say(`The demo's ${stream.name} are waiting: ${(error as Error).message}`);
      wasFailing = true;
    }
  }
}
