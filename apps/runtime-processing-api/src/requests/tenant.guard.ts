import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

/** Checks `?tenantKey=` on every route, so that none can forget it. A tenant in a body is the handler's to check. */
@Injectable()
export class TenantGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    if (context.getType() !== 'http') return true;
    const { caller, query } = context
      .switchToHttp()
      .getRequest<FastifyRequest<{ Querystring: { tenantKey?: unknown } }>>();
    // Validation refuses one that is no text.
    if (typeof query.tenantKey === 'string') caller?.requireTenant(query.tenantKey);
    return true;
  }
}
