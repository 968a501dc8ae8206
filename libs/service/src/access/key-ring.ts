import { ForbiddenException, Injectable, UnauthorizedException } from '@nestjs/common';
import { Config, hashKey } from '@trimodal/config';
import { Caller, type Scope } from './caller';

@Injectable()
export class KeyRing {
  /** By hash, so the time that a lookup takes tells nothing about a key. */
  private readonly callers: Map<string, Caller>;

  constructor({ auth }: Config) {
    this.callers = new Map(
      auth.keys.map(({ hash, name, scope, tenants }) => [hash, new Caller(name, scope, tenants)]),
    );
  }

  /** Throws a 401 or a 403, unless the key allows `scope` or the hub has no keys. */
  admit(key: string | undefined, scope: Scope): Caller {
    if (this.callers.size === 0) return Caller.ANYONE;
    if (!key)
      throw new UnauthorizedException('Send an API key, as a Bearer token or as the password of HTTP Basic');
    const caller = this.callers.get(hashKey(key));
    if (!caller) throw new UnauthorizedException('The API key is not known');
    if (scope === 'write' && caller.scope !== 'write') throw new ForbiddenException('This key may only read');
    return caller;
  }
}

/** The key in an `Authorization` header: a Bearer token, or Basic's password (its user name, if there is none). */
export function keyOf(authorization: string | undefined): string | undefined {
  const [, scheme, credentials] = /^(bearer|basic) +(\S+)$/i.exec(authorization ?? '') ?? [];
  if (scheme?.toLowerCase() !== 'basic') return credentials;
  const [user, ...password] = Buffer.from(credentials, 'base64').toString().split(':');
  return password.join(':') || user;
}
