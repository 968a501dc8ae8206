import { randomBytes } from 'node:crypto';

/** Where a PostgreSQL or MinIO server lives, and what lets a client in. */
export interface Server {
  dir: string;
  log: string;
  port: number;
  password: string;
}

/** Hexadecimal, so it needs no quoting in a URL or a shell. */
export function randomPassword(): string {
  return randomBytes(16).toString('hex');
}
