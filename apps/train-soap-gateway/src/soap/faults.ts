import { HttpException, ServiceUnavailableException } from '@nestjs/common';
import { KafkaUnavailableError } from '@trimodal/kafka';
import { clientFault, SoapFault } from '@trimodal/soap';
import { tooLarge } from './inflate';

const REFUSALS: Record<number, string> = {
  400: 'BAD_REQUEST',
  401: 'UNAUTHORIZED',
  403: 'FORBIDDEN',
  405: 'METHOD_NOT_ALLOWED',
  415: 'UNSUPPORTED_MEDIA_TYPE',
};

/** What the caller is told about an error. Of the server's own troubles, that is a trace id and no internals. */
export function toFault(error: unknown, traceId: string): SoapFault {
  const fault = classify(error);
  if (fault.faultCode !== 'Server') return fault;
  return new SoapFault('Server', fault.reason, `${fault.message} Trace id: ${traceId}`);
}

function classify(error: unknown): SoapFault {
  if (error instanceof SoapFault) return error;
  if (error instanceof KafkaUnavailableError || error instanceof ServiceUnavailableException) {
    return new SoapFault(
      'Server',
      'UNAVAILABLE',
      'The service is unavailable, and the outcome unknown. Send the request again.',
    );
  }

  const status = refusalStatus(error);
  if (status === 413) return tooLarge();
  if (status && status in REFUSALS)
    return clientFault(REFUSALS[status], `${(error as Error).message}.`, status);
  return new SoapFault(
    'Server',
    'INTERNAL_ERROR',
    'The request failed, and the outcome is unknown. Send it again.',
  );
}

/** The status with which the access guard or Fastify refused a request. */
function refusalStatus(error: unknown): number | undefined {
  if (error instanceof HttpException) return error.getStatus();
  return (error as { statusCode?: number } | undefined)?.statusCode;
}
