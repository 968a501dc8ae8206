/** Every topic's default name. The configuration can rename each. */
export const TOPIC_NAMES = {
  trainEvents: 'train.events',
  nmea: 'NMEA_TOPIC',
  nmeaRejected: 'NMEA_REJECTED_TOPIC',
  aisMessages: 'AISMESSAGE_TOPIC',
  systemAlerts: 'SYSTEM_ALERT_TOPIC',
  runtimeEvents: 'runtime.events',
  runtimeTasks: 'runtime.tasks',
  runtimeResults: 'runtime.results',
  viewFlushes: 'views.flushes',
} as const;

export type TopicKey = keyof typeof TOPIC_NAMES;
