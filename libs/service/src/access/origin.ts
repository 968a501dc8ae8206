import type { IncomingHttpHeaders } from 'node:http';

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/**
 * Any web page can make a browser call a port on its own machine: directly, which `Origin` shows, or through a
 * name of its own that resolves to loopback, which `Host` shows.
 */
export function foreignHeader(
  { host = '', origin }: IncomingHttpHeaders,
  own: { onLoopback: boolean; publicUrl?: URL },
): 'Host' | 'Origin' | undefined {
  const hostname = host.replace(/:\d+$/, '').toLowerCase();
  if (own.onLoopback && host !== '' && !isLoopback(hostname) && hostname !== own.publicUrl?.hostname)
    return 'Host';
  if (origin === undefined || origin === own.publicUrl?.origin) return undefined;
  return URL.parse(origin)?.host === host.toLowerCase() ? undefined : 'Origin';
}
