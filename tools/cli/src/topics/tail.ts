import { once } from 'node:events';
import { loadConfig } from '@trimodal/config';
import { readTopic } from '@trimodal/kafka';
import type { HubOptions } from '../hub-options';
import { connectKafka } from './connect';

export interface TailOptions extends HubOptions {
  fromBeginning?: boolean;
  exit?: boolean;
}

export async function tail(topic: string, options: TailOptions): Promise<void> {
  const kafka = await connectKafka(loadConfig(options));
  try {
    const known = (await kafka.administer((admin) => admin.listTopics())).filter(
      (name) => !name.startsWith('__'),
    );
    if (!known.includes(topic))
      throw new Error(`there is no topic "${topic}". There are: ${known.sort().join(', ')}`);

    const onStart = (): unknown =>
      process.stderr.isTTY && !options.exit && process.stderr.write(`Following ${topic}; Ctrl-C stops.\n`);
    await readTopic(
      kafka,
      { topic, fromBeginning: options.fromBeginning, untilEnd: options.exit, onStart },
      async ({ records }) => {
        const lines = records.map(({ value }) => `${value?.toString().replace(/\r?\n$/, '') ?? ''}\n`);
        if (!process.stdout.write(lines.join(''))) await once(process.stdout, 'drain');
      },
    );
  } finally {
    await kafka.close();
  }
}
