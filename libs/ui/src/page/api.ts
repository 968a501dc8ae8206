import { currentKey, noteRefusal } from './api-key';

export class ApiError extends Error {
  constructor(
    /** 0 where there was no answer. */
    readonly status: number,
    message: string,
    /** The whole answer, where it was JSON. */
    readonly body: object = {},
  ) {
    super(message);
  }
}

export interface ApiRequest extends Omit<RequestInit, 'headers'> {
  headers?: Record<string, string>;
  /** Posted as the body. */
  json?: unknown;
}

/** A path of the app's API as an address, under any prefix that a proxy has given the page. */
export function apiUrl(path: string): string {
  return new URL(`.${path}`, location.href).href;
}

/** Calls the app's API with the user's key. Throws an `ApiError` unless it succeeds; a 401 also asks for a key. */
export async function callApi(path: string, { json, ...init }: ApiRequest = {}): Promise<Response> {
  const key = currentKey();
  const response = await fetch(apiUrl(path), {
    ...(json !== undefined && { method: 'POST', body: JSON.stringify(json) }),
    ...init,
    headers: {
      ...(key !== null && { authorization: `Bearer ${key}` }),
      ...(json !== undefined && { 'content-type': 'application/json' }),
      ...init.headers,
    },
  }).catch(() => {
    throw new ApiError(0, 'The service does not answer');
  });
  if (response.ok) return response;
  if (response.status === 401) noteRefusal(key);
  // A proxy's error page is no JSON.
  const body = (await response.json().catch(() => ({}))) as { message?: string | string[] };
  throw new ApiError(
    response.status,
    [body.message ?? `The service answered ${response.status}`].flat().join('; '),
    body,
  );
}

export async function fetchJson<T>(path: string, request?: ApiRequest): Promise<T> {
  return (await (await callApi(path, request)).json()) as T;
}

/** Every page of a paged route. */
export async function fetchPages<Page extends { next?: string }>(
  path: string,
  query: Record<string, string>,
  signal: AbortSignal,
): Promise<Page[]> {
  const pages: Page[] = [];
  let cursor: string | undefined;
  do {
    const search = new URLSearchParams({ ...query, ...(cursor && { cursor }) });
    const page = await fetchJson<Page>(`${path}?${search}`, { signal });
    pages.push(page);
    cursor = page.next;
  } while (cursor);
  return pages;
}

/** Hands the user a file. A plain link would not carry the key, so downloads are fetched and then saved. */
export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
