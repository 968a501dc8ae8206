import { AuthConfig } from './sections/auth';
import { KafkaConfig } from './sections/kafka';
import { RailConfig } from './sections/rail';
import { RoadConfig } from './sections/road';
import { SeaConfig } from './sections/sea';
import { DatabaseConfig, S3Config } from './sections/storage';
import { TopicsConfig } from './sections/topics';
import { ViewsConfig } from './sections/views';
import { Choice, Duration, Section, Text, Url } from './setting';

/** Each app and its section of the configuration. */
export const APPS = {
  'train-soap-gateway': 'rail',
  'runtime-processing-api': 'road',
  'ais-track-handler': 'sea',
  'event-view-builder': 'views',
} as const;

export type AppName = keyof typeof APPS;
export type AppSection = (typeof APPS)[AppName];

export const APP_NAMES = Object.keys(APPS) as AppName[];

const PublicUrl = (app: AppName): PropertyDecorator =>
  Url(`Where users reach ${app}.`, ['http', 'https'], { optional: true });

export class PublicUrlsConfig implements Partial<Record<AppSection, string>> {
  @PublicUrl('train-soap-gateway') rail?: string;
  @PublicUrl('runtime-processing-api') road?: string;
  @PublicUrl('ais-track-handler') sea?: string;
  @PublicUrl('event-view-builder') views?: string;
}

export class Config {
  @Choice('At `debug`, every request and batch gets a line.', ['debug', 'info', 'warn', 'error', 'silent'])
  logLevel = 'info';

  @Duration('How long an app may take to finish its work after SIGTERM.', { min: '1s' })
  shutdownTimeout = 25_000;

  @Text('The key that the `trimodal` command sends to the apps.', { optional: true })
  apiKey?: string;

  @Section('The connection to Kafka.', KafkaConfig)
  kafka = new KafkaConfig();

  @Section('Topic names, partitions and retention.', TopicsConfig)
  topics = new TopicsConfig();

  @Section('The connection to PostgreSQL. Each app keeps its tables in a schema of its own.', DatabaseConfig)
  database = new DatabaseConfig();

  @Section('The connection to S3.', S3Config)
  s3 = new S3Config();

  @Section('Who may call.', AuthConfig)
  auth = new AuthConfig();

  @Section(
    'Addresses behind a proxy or an Ingress, for the WSDL, the links between pages and the command.',
    PublicUrlsConfig,
  )
  publicUrls = new PublicUrlsConfig();

  @Section('train-soap-gateway.', RailConfig)
  rail = new RailConfig();

  @Section('runtime-processing-api.', RoadConfig)
  road = new RoadConfig();

  @Section('ais-track-handler.', SeaConfig)
  sea = new SeaConfig();

  @Section('event-view-builder.', ViewsConfig)
  views = new ViewsConfig();
}

/** Where a client finds an app. */
export function appUrl(config: Config, section: AppSection): string {
  const { host, port } = config[section];
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  const local = `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
  return config.publicUrls[section]?.replace(/\/+$/, '') ?? local;
}
