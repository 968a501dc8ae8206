// What tests and benchmarks use to work a page in real Chromium.
import { findOnPath } from '@trimodal/cli/stack';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';

export type { Locator, Page } from 'playwright-core';

const CHROMIUM = findOnPath('chromium');

export const PHONE = { viewport: { width: 390, height: 844 } };

export interface PageOptions extends BrowserContextOptions {
  /** The test makes requests fail, which the browser reports on its console. */
  failingRequests?: boolean;
  /** Runs before the page loads, to set up `page.route`. */
  prepare?: (page: Page) => Promise<unknown>;
}

export type OpenPage = (url: string, options?: PageOptions) => Promise<Page>;

export function launchBrowser(): Promise<Browser> {
  if (!CHROMIUM) throw new Error('There is no chromium on the PATH');
  return chromium.launch({ executablePath: CHROMIUM });
}

/** Opens a page in a profile of its own. Console errors, and requests that leave the app, go to `problems`. */
export async function openPage(
  browser: Browser,
  url: string,
  { failingRequests, prepare, ...options }: PageOptions = {},
  problems: string[] = [],
): Promise<Page> {
  const { origin } = new URL(url);
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    locale: 'en-GB',
    timezoneId: 'UTC',
    ...options,
  });
  // As generous as `eventually`.
  context.setDefaultTimeout(90_000);
  await context.route(
    (target) => target.origin !== origin,
    (route) => {
      problems.push(`A request left the app: ${route.request().url()}`);
      return route.abort();
    },
  );
  context.on('weberror', (thrown) => problems.push(`The page threw: ${thrown.error().stack}`));
  context.on('console', (message) => {
    const expected = failingRequests && message.text().startsWith('Failed to load resource');
    if (message.type() === 'error' && !expected)
      problems.push(`Console error: ${message.text()} (${message.location().url})`);
  });
  const page = await context.newPage();
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** How many sheets of A4 the page takes. */
export async function printedSheets(page: Page): Promise<number> {
  return (await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g)!.length;
}

/**
 * A suite that opens pages. Each is closed after its test, which fails on any console error and on any request that
 * leaves the app. Where there is no browser, the suite's body does not run and it shows as skipped.
 */
export function describeInBrowser(name: string, suite: (open: OpenPage) => void): void {
  if (!CHROMIUM) {
    process.stderr.write(`Skipped "${name}": there is no chromium on the PATH\n`);
    return it.skip(`${name} (needs chromium)`, () => undefined);
  }
  describe(name, () => {
    let browser: Browser;
    const problems: string[] = [];
    beforeAll(async () => void (browser = await launchBrowser()));
    afterAll(() => browser.close());
    afterEach(async () => {
      await Promise.all(browser.contexts().map((context) => context.close()));
      expect(problems.splice(0)).toEqual([]);
    });
    suite((url, options) => openPage(browser, url, options, problems));
  });
}
