import { setFlagsFromString } from 'node:v8';
import contract from '@trimodal/schemas/train-soap-gateway.schema.json';
import { runService } from '@trimodal/service';
import { GatewayModule } from './gateway.module';
import { SOAP_PATHS } from './soap/openapi';
import { SoapRoutes } from './soap/soap.routes';

// Under steady load V8 would let garbage grow to several times the live heap: 300 MB in all, against 200.
setFlagsFromString('--heap-growing-percent=50');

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
