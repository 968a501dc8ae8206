import type { AppSection, Config } from '@trimodal/config';
import { directUrl } from '../hub/apps';

const TIMEOUT_MS = 120_000;

/** Calls the REST API of one of the hub's apps. */
export class AppClient {
  constructor(
    private readonly config: Config,
    private readonly section: AppSection,
  ) {}

  /** A form or a `Blob` is sent as it is, and any other body as JSON. */
  async post<Answer>(path: string, body?: object): Promise<Answer> {
    const isReady = body === undefined || body instanceof FormData || body instanceof Blob;
    const content = isReady ? body : new Blob([JSON.stringify(body)], { type: 'application/json' });
    return JSON.parse(await this.call('POST', path, content)) as Answer;
  }

  async deleteIfThere(path: string): Promise<void> {
    await this.call('DELETE', path, undefined, 404);
  }

  private async call(
    method: string,
    path: string,
    body?: FormData | Blob,
    alsoGood?: number,
  ): Promise<string> {
    const { apiKey } = this.config;
    const response = await fetch(directUrl(this.config, this.section) + path, {
      method,
      body,
      headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const text = await response.text();
    if (response.ok || response.status === alsoGood) return text;
    throw new Error(`${method} ${path} was answered with ${response.status}: ${text}`);
  }
}
