import contract from '@trimodal/schemas/train-soap-gateway.schema.json';
import { runService } from '@trimodal/service';
import { GatewayModule } from './gateway.module';
import { SOAP_PATHS } from './soap/openapi';
import { SoapRoutes } from './soap/soap.routes';

runService({
  name: 'train-soap-gateway',
  description:
    'Takes arrivals and departures over SOAP 1.1, confirms each once Kafka has it, and tells where every ' +
    'train is. SOAP clients start from [the WSDL](soap/TrainInfoService?wsdl).',
  module: GatewayModule,
  contract,
  topics: ({ topics }) => [
    {
      topic: topics.trainEvents,
      actions: ['send', 'receive'],
      description: 'Every confirmed notification, keyed by `trainNumber`. Retries share their `eventId`.',
      values: ['TrainEvent'],
    },
  ],
  configure: (app) => app.get(SoapRoutes).addTo(app.getHttpAdapter().getInstance()),
  pluginPaths: SOAP_PATHS,
});
