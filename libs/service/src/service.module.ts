import { type DynamicModule, Module } from '@nestjs/common';
import { Config } from '@trimodal/config';
import { KafkaClient } from '@trimodal/kafka';
import { Log, logParams, logProviders, Telemetry, TelemetrySdk } from '@trimodal/telemetry';
import { KeyRing } from './access/key-ring';
import { BatchTransport } from './consumers/batch-transport';
import { KafkaTelemetry } from './consumers/kafka-telemetry';
import type { ServiceDefinition } from './definition';
import { HealthController } from './health/health.controller';
import { Readiness } from './health/readiness';

/** The root of every app. What it exports can be injected anywhere. */
@Module({})
export class ServiceModule {
  static around(definition: ServiceDefinition, config: Config): DynamicModule {
    const { name } = definition;
    const topics = definition.topics(config).map(({ topic }) => topic);
    return {
      module: ServiceModule,
      global: true,
      imports: [definition.module],
      controllers: [HealthController],
      providers: [
        { provide: Config, useValue: config },
        { provide: TelemetrySdk, useFactory: () => TelemetrySdk.start(name) },
        { provide: Telemetry, useExisting: TelemetrySdk },
        ...logProviders(logParams(name, config.logLevel)),
        {
          provide: KafkaClient,
          inject: [KafkaTelemetry],
          useFactory: (observer: KafkaTelemetry) =>
            new KafkaClient(config, { clientId: name, topics, observer }),
        },
        KafkaTelemetry,
        BatchTransport,
        KeyRing,
        Readiness,
      ],
      exports: [Config, Telemetry, Log, KafkaClient, KeyRing, Readiness],
    };
  }
}
