import { ServiceUnavailableException } from '@nestjs/common';

export class DatabaseUnavailableError extends ServiceUnavailableException {
  constructor(cause: unknown) {
    super('PostgreSQL is not available', { cause });
  }
}

function codeOf(error: unknown): string {
  return String((error as { code?: string }).code);
}

/** The connection or the server failed, or a lock was not had in time, whatever the statement was. */
export function isOutage(error: unknown): boolean {
  // SQLSTATE classes: 08 connection, 53 resources, 57P shutdown; 25P03 idle too long, 55P03 lock timeout.
  // Kubernetes drops the name of a pod that is down, so a failed look-up is an outage too.
  if (/^(08|53|57P|25P03|55P03|ECONN|EPIPE|ETIMEDOUT|EHOST|ENET|ENOTFOUND|EAI_AGAIN)/.test(codeOf(error)))
    return true;
  // The driver's own errors have no code.
  return (
    error instanceof Error &&
    /^(Connection terminated|Client has encountered a connection error|timeout exceeded when trying to connect)/.test(
      error.message,
    )
  );
}

/** The same input would fail the same way for ever. */
export function isInputsFault(error: unknown): boolean {
  // SQLSTATE classes: 22 bad data, 54 over a limit; 23502 a missing value.
  if (/^(22|54|23502)/.test(codeOf(error))) return true;
  return error instanceof Error && ['TypeError', 'RangeError', 'SyntaxError'].includes(error.name);
}
