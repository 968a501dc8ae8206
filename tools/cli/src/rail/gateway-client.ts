import { appUrl, loadConfig } from '@trimodal/config';
import type { Confirmation, FaultDetail, TrainStatus } from '@trimodal/schemas/train-info.generated';
import { escapeXml } from '@trimodal/soap';
import { BearerSecurity, createClientAsync } from 'soap';
import type { HubOptions } from '../hub-options';
import type { Notification } from './read-notifications';

const SERVICE_PATH = '/soap/TrainInfoService';
/** Well above the five seconds in which a gateway always answers. */
const TIMEOUT_MS = 30_000;

export interface GatewayOptions extends HubOptions {
  url?: string;
}

export interface GatewayClient {
  notify(operation: Notification['operation'], movement: Notification['movement']): Promise<Confirmation>;
  status(trainNumber: string): Promise<TrainStatus>;
}

/** The gateway's Client fault: sending the same again cannot help. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

interface SoapError extends Error {
  root?: { Envelope?: { Body?: { Fault?: Fault } } };
}

interface Fault {
  faultcode: string;
  faultstring: string;
  detail?: { TrainInfoFault?: FaultDetail };
}

/** The gateway that a command's options name, or else the hub's. */
export function findGateway(options: GatewayOptions): Promise<GatewayClient> {
  const config = loadConfig(options);
  return connectToGateway(options.url ?? appUrl(config, 'rail'), config.apiKey);
}

/** A client that works from the WSDL which the gateway serves. */
export async function connectToGateway(url: string, apiKey?: string): Promise<GatewayClient> {
  const endpoint = url.replace(/\?.*/, '').replace(SERVICE_PATH, '').replace(/\/$/, '') + SERVICE_PATH;
  const client = await createClientAsync(`${endpoint}?wsdl`, {
    endpoint,
    wsdl_options: { timeout: TIMEOUT_MS },
    // The library's own escaping lets through any text that looks like a CDATA section.
    escapeXML: false,
    // The library would turn times into `Date` objects.
    customDeserializer: { dateTime: (text: string) => text },
  }).catch((cause: NodeJS.ErrnoException) => {
    const why = cause.code ?? cause.message.split('\n')[0];
    throw new Error(
      `no gateway answers at ${endpoint} (${why}); start one with "trimodal up", or give --url`,
      { cause },
    );
  });
  if (apiKey) client.setSecurity(new BearerSecurity(apiKey));

  async function call<Response>(operation: string, request: object): Promise<Response> {
    const fields = Object.entries(request as Record<string, string | undefined>).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, escapeXml(value)]],
    );
    const method = client[`${operation}Async`] as (request: unknown, options: object) => Promise<[Response]>;
    const [response] = await method(Object.fromEntries(fields), { timeout: TIMEOUT_MS }).catch(
      (error: SoapError) => {
        throw explain(error);
      },
    );
    return response;
  }

  return { notify: call, status: (trainNumber) => call('GetTrainStatus', { trainNumber }) };
}

function explain(error: SoapError): Error {
  const fault = error.root?.Envelope?.Body?.Fault;
  if (!fault) return error;
  const code = fault.detail?.TrainInfoFault?.code;
  return code && fault.faultcode.endsWith(':Client')
    ? new Refusal(code, fault.faultstring)
    : new Error(fault.faultstring);
}
