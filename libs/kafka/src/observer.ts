import type { TopicPartition } from './records';

type LogLine = (fields: object, message: string) => void;

/** How the client reports. Apps connect it to their logs, traces and metrics; the command has none. */
export interface KafkaObserver {
  log: Record<'debug' | 'info' | 'warn' | 'error', LogLine>;
  /** The current trace context, as record headers. */
  traceHeaders(): Record<string, string> | undefined;
  /** Kafka deleted records before the group had handled them. */
  dataLost(loss: TopicPartition & { group: string; offsets: number }): void;
}

const ignore = (): undefined => undefined;

export const UNOBSERVED: KafkaObserver = {
  log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
  traceHeaders: ignore,
  dataLost: ignore,
};
