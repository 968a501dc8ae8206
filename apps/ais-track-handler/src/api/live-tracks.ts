import { Injectable } from '@nestjs/common';
import { Config } from '@trimodal/config';
import type { Track } from '@trimodal/events';
import { type Batch, KafkaClient, readTopic } from '@trimodal/kafka';
import { Readiness } from '@trimodal/service';
import { Log } from '@trimodal/telemetry';
import { trackJsonIn } from '../publishing/records';

export interface LiveTrack {
  track: Track;
  json: string;
}

export interface Listener {
  update(tracks: LiveTrack[]): void;
  /** No more will come. */
  end(): void;
}

interface Reader {
  listeners: Set<Listener>;
  started: Promise<void>;
  stopper: AbortController;
}

/** The updates of every replica, read from the output topic for as long as somebody listens. */
@Injectable()
export class LiveTracks {
  private reader?: Reader;

  constructor(
    private readonly kafka: KafkaClient,
    private readonly config: Config,
    private readonly log: Log,
    readiness: Readiness,
  ) {
    readiness.stopping.addEventListener('abort', () => this.reader && this.stop(this.reader));
  }

  get listenerCount(): number {
    return this.reader?.listeners.size ?? 0;
  }

  /** The listener gets every update that is published after this has resolved. */
  add(listener: Listener): Promise<void> {
    this.reader ??= this.start();
    this.reader.listeners.add(listener);
    return this.reader.started;
  }

  remove(listener: Listener): void {
    if (this.reader?.listeners.delete(listener) && this.listenerCount === 0) this.stop(this.reader);
  }

  private start(): Reader {
    const { promise: started, resolve: onStart, reject } = Promise.withResolvers<void>();
    const reader = { listeners: new Set<Listener>(), started, stopper: new AbortController() };
    const options = { topic: this.config.topics.aisMessages.name, signal: reader.stopper.signal, onStart };
    readTopic(this.kafka, options, (batch) => {
      const tracks = tracksIn(batch);
      for (const listener of reader.listeners) listener.update(tracks);
    }).catch((err: Error) => {
      this.log.warn({ err }, 'The live stream lost Kafka');
      reject(err);
      this.stop(reader);
    });
    return reader;
  }

  private stop(reader: Reader): void {
    if (this.reader === reader) this.reader = undefined;
    reader.stopper.abort();
    for (const listener of reader.listeners) listener.end();
  }
}

function tracksIn({ records }: Batch): LiveTrack[] {
  return records.flatMap(({ headers, value }) => {
    if (!value || String(headers.type) !== 'AIS_TRACK') return [];
    try {
      const json = trackJsonIn(value);
      return { track: JSON.parse(json) as Track, json };
    } catch {
      // Another producer's record must not stop the stream.
      return [];
    }
  });
}
