import { getSystemErrorMap } from 'node:util';

/** The system's words for a failure, without its code and call. */
export function systemReason(error: unknown): string {
  const { errno, syscall, code, message } = error as NodeJS.ErrnoException;
  if (code?.startsWith('Z_')) return `damaged gzip data (${message})`;
  return (syscall && errno && getSystemErrorMap().get(errno)?.[1]) || message;
}
