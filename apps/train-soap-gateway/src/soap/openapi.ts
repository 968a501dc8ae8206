import type { OpenAPIObject } from '@nestjs/swagger';
import { writeEnvelope, writePayload } from '@trimodal/soap';
import { SERVICE_PATH, TRAIN_INFO } from './train-info';

const CALL = { trainNumber: 'IC 101', stationCode: 'CTR', stationName: 'Central', platform: '7' };
const EXAMPLES: Record<string, object> = {
  NotifyArrival: {
    ...CALL,
    scheduledTime: '2026-05-04T06:48:00+02:00',
    actualTime: '2026-05-04T06:53:00+02:00',
  },
  NotifyDeparture: {
    ...CALL,
    scheduledTime: '2026-05-04T06:50:00+02:00',
    actualTime: '2026-05-04T06:55:00+02:00',
  },
  GetTrainStatus: CALL,
};

const XML = { schema: { type: 'string' } } as const;
const xml = (description: string): { description: string; content: Record<string, typeof XML> } => ({
  description,
  content: { 'text/xml': XML },
});

const examples = Object.fromEntries(
  TRAIN_INFO.operations.map(({ name, request }) => [
    name,
    { value: writeEnvelope(writePayload(TRAIN_INFO, request, EXAMPLES[name])) },
  ]),
);

const wsdl = {
  'x-access': 'public',
  tags: ['SOAP'],
  operationId: 'Soap_describe',
  summary: 'The self-contained WSDL',
  parameters: [
    { name: 'wsdl', in: 'query' as const, required: true, schema: { type: 'string', default: '1' } },
  ],
  responses: {
    200: xml('The WSDL, with the address that was called or the public URL.'),
    405: xml('No `?wsdl`.'),
  },
};

const call = {
  'x-access': 'own',
  tags: ['SOAP'],
  operationId: 'Soap_call',
  summary: Object.keys(examples).join(', '),
  description: 'SOAP 1.1, document/literal. The key may also be the password of a WS-Security UsernameToken.',
  parameters: [
    {
      name: 'SOAPAction',
      in: 'header' as const,
      description: "Without one, the body's element decides.",
      schema: { type: 'string', enum: Object.keys(examples) },
    },
  ],
  requestBody: { required: true, content: { 'text/xml': { ...XML, examples } } },
  responses: {
    200: xml("The operation's response."),
    401: xml('A Client fault: the key is missing or unknown.'),
    403: xml('A Client fault: the key may only read.'),
    413: xml('A Client fault: the body is over 1 MB.'),
    415: xml('A Client fault: the body is not `text/xml`.'),
    500: xml('Any other fault. After a Server fault, send the request again.'),
  },
};

export const SOAP_PATHS: OpenAPIObject['paths'] = { [SERVICE_PATH]: { get: wsdl, post: call } };
