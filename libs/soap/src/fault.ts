export type FaultCode = 'Client' | 'Server' | 'VersionMismatch' | 'MustUnderstand';

/** A failure that the caller may read. Every other error is the server's own business. */
export class SoapFault extends Error {
  constructor(
    readonly faultCode: FaultCode,
    /** A stable name for programs and metrics, such as `MALFORMED_XML`. */
    readonly reason: string,
    message: string,
    /** WS-I wants 500 for every fault, except where HTTP itself refuses the request. */
    readonly httpStatus = 500,
  ) {
    super(message);
  }

  /** SOAP keeps `detail` for faults about the body. */
  get hasDetail(): boolean {
    return this.faultCode === 'Client' || this.faultCode === 'Server';
  }
}

export function clientFault(reason: string, message: string, httpStatus?: number): SoapFault {
  return new SoapFault('Client', reason, message, httpStatus);
}

/** The caller's own text, short enough to repeat in a message. */
export function excerpt(text: string, maxLength = 100): string {
  return text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
}
