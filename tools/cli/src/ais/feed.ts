import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AisJsonDecoder } from '@trimodal/ais';
import { loadConfig } from '@trimodal/config';
import { nmeaRecordValues } from '@trimodal/events';
import { type KafkaClient, KafkaUnavailableError, type OutgoingRecord } from '@trimodal/kafka';
import type { HubOptions } from '../hub-options';
import { startProgress } from '../progress';
import { connectKafka } from '../topics/connect';
import { copies, readLog } from './read-log';
import { isReceiverUrl, listenTo, notify } from './receiver';
import { Tally } from './tally';

export interface FeedOptions extends HubOptions {
  source?: string;
}

export async function feed(named: string[], options: FeedOptions): Promise<void> {
  if (named.length === 0 && process.stdin.isTTY)
    throw new Error('name a log or a receiver, or pipe a log in');
  const inputs = named.length > 0 ? named : ['-'];
  if (inputs.length > 1 && inputs.some(isReceiverUrl)) throw new Error('a receiver must be the only input');
  const key = options.source || (inputs[0] === '-' ? 'stdin' : basename(inputs[0]));
  const config = loadConfig(options);
  const topic = config.topics.nmea.name;
  const kafka = await connectKafka(config, [config.topics.nmea]);

  // The hub decodes for itself. This only tells the user at once what it will make of the lines.
  const decoder = new AisJsonDecoder();
  const tally = new Tally();
  const progress = startProgress('lines');
  try {
    for await (const text of isReceiverUrl(inputs[0])
      ? listenTo(inputs[0], untilSignal())
      : readLogs(inputs)) {
      for (const value of nmeaRecordValues(text)) {
        await sendPatiently(kafka, { topic, key, value });
        const decoded = decoder.decode({ value, key });
        tally.messages += decoded.messageCount;
        tally.add(decoded);
        progress.advance(decoded.lines);
      }
    }
    tally.add(decoder.end());
  } finally {
    progress.stop();
    await kafka.close();
  }
  notify(`Sent to ${topic} as "${key}". ${tally.summary()}`);
}

async function* readLogs(files: string[]): AsyncGenerator<Buffer> {
  for (const file of files) yield* copies(readLog(file));
}

/** The first signal lets what has been received go out. The second ends the process as usual. */
function untilSignal(): AbortSignal {
  const stopper = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stopper.abort());
  return stopper.signal;
}

async function sendPatiently(kafka: KafkaClient, record: OutgoingRecord): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await kafka.send([record]);
      if (attempt > 1) notify('Kafka is back.');
      return;
    } catch (error) {
      if (!(error instanceof KafkaUnavailableError)) throw error;
      if (attempt === 1) notify(`${error.message}. Waiting for it.`);
      await sleep(1000);
    }
  }
}
