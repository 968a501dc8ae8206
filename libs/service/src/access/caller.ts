import { createParamDecorator, ForbiddenException } from '@nestjs/common';
import { ALL_TENANTS } from '@trimodal/config';
import type { FastifyRequest } from 'fastify';

export type Scope = 'read' | 'write';

/** Who sent a request, and what they may reach. */
export class Caller {
  /** Anybody, on a hub that has no keys. */
  static readonly ANYONE = new Caller('', 'write', [ALL_TENANTS]);

  constructor(
    readonly name: string,
    readonly scope: Scope,
    readonly tenants: readonly string[],
  ) {}

  /** `ALL_TENANTS` asks for what tenants share. */
  reaches(tenantKey: string): boolean {
    return this.tenants.includes(ALL_TENANTS) || this.tenants.includes(tenantKey);
  }

  requireTenant(tenantKey: string): void {
    if (this.reaches(tenantKey)) return;
    throw new ForbiddenException(
      tenantKey === ALL_TENANTS
        ? 'This holds the data of all tenants, so it takes a key for all tenants'
        : `This key does not reach the tenant "${tenantKey}"`,
    );
  }
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Null on a public route. */
    caller: Caller | null;
  }
}

/** Gives a handler its `Caller`. */
export const CurrentCaller = createParamDecorator(
  (_data: unknown, context) => context.switchToHttp().getRequest<FastifyRequest>().caller,
);
