import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeSecretJson } from '../hub/data-folder';
import type { Stream } from './stream';

interface Saved {
  version: 1;
  /** By the name of the stream or step. */
  sentUntilMs: Partial<Record<string, number>>;
}

/** Remembers what has been sent, so that the next start sends none of it again. */
export class Progress {
  private readonly file: string;
  private readonly saved: Saved;

  constructor(dataDir: string) {
    this.file = join(dataDir, 'demo.json');
    this.saved = existsSync(this.file)
      ? (JSON.parse(readFileSync(this.file, 'utf8')) as Saved)
      : { version: 1, sentUntilMs: {} };
  }

  /** Sends what has happened since the stream's last round. After a failure, the next round covers it again. */
  async advance(stream: Stream, nowMs: number): Promise<void> {
    const toMs = nowMs - (nowMs % 1000);
    const fromMs = Math.max(this.saved.sentUntilMs[stream.name] ?? 0, toMs - stream.pastMs);
    if (fromMs >= toMs) return;
    await stream.send({ fromMs, toMs });
    this.record(stream.name, toMs);
  }

  async once(name: string, step: () => Promise<void>): Promise<void> {
    if (this.saved.sentUntilMs[name]) return;
    await step();
    this.record(name, Date.now());
  }

  private record(name: string, untilMs: number): void {
    this.saved.sentUntilMs[name] = untilMs;
    writeSecretJson(this.file, this.saved);
  }
}
