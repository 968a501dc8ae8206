import { existsSync } from 'node:fs';
import { ValidateIf } from 'class-validator';
import { Choice, Duration, Flag, Must, Section, Text, TextList } from '../setting';

const IsFile = (): PropertyDecorator => Must<string>('name a file that exists', existsSync);
const WithMechanism = (): PropertyDecorator =>
  ValidateIf((sasl: KafkaSaslConfig) => sasl.mechanism !== undefined);

export class KafkaTlsConfig {
  @Flag('Connect with TLS. Naming any of the files below also turns it on.')
  enabled = false;

  @IsFile()
  @Text("The brokers' certificate authority, as PEM. Unset: Node's own.", { optional: true })
  caFile?: string;

  @IsFile()
  @Text("The client's certificate, as PEM.", { optional: true })
  certFile?: string;

  @IsFile()
  @Text("The client's private key, as PEM.", { optional: true })
  keyFile?: string;
}

export class KafkaSaslConfig {
  @Choice('Unset: no SASL.', ['plain', 'scram-sha-256', 'scram-sha-512'], { optional: true })
  mechanism?: 'plain' | 'scram-sha-256' | 'scram-sha-512';

  @WithMechanism()
  @Text('Required with a mechanism.')
  username!: string;

  @WithMechanism()
  @Text('Required with a mechanism.')
  password!: string;
}

export class KafkaConfig {
  @Must<string[]>(
    'list at least one host:port',
    (brokers) =>
      Array.isArray(brokers) &&
      brokers.length > 0 &&
      brokers.every((broker) => /^[^/:\s]+:\d{1,5}$/.test(broker)),
  )
  @TextList('Bootstrap servers, each as host:port.')
  brokers = ['127.0.0.1:9092'];

  @Text("Put before every consumer group's name, so that two hubs can share a cluster.", { optional: true })
  groupPrefix?: string;

  @Duration('How long a silent replica keeps its partitions.', { min: '6s', max: '30m' })
  sessionTimeout = 30_000;

  @Section('Encryption.', KafkaTlsConfig)
  tls = new KafkaTlsConfig();

  @Section('Authentication.', KafkaSaslConfig)
  sasl = new KafkaSaslConfig();
}
