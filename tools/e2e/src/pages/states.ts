// The states that every page has.
import { type AppName, hashKey, type Settings } from '@trimodal/config';
import { type OpenPage, type Page, PHONE } from '../kit/browser';
import { eventually } from '../kit/eventually';
import type { RunningApp } from '../kit/running-app';
import type { Sandbox } from '../kit/sandbox';

const KEY = 'a-key-that-may-only-read';

export interface PageUnderTest {
  /** Ready for the enclosing suite's tests. */
  url: () => string;
  app: () => RunningApp;
  /** Call it after the tests that bring data. `shown` is text that only the data puts on the page. */
  testStates: (shown: string, withKey?: (page: Page) => Promise<void>) => void;
}

export function usePage(open: OpenPage, box: Sandbox, name: AppName, settings: Settings = {}): PageUnderTest {
  let app: RunningApp;
  beforeAll(async () => void (app = await box.start(name, settings)));

  const testStates: PageUnderTest['testStates'] = (shown, withKey) => {
    const showsData = (page: Page): Promise<void> =>
      page.getByText(shown).filter({ visible: true }).first().waitFor();

    it('says that it is loading, and then fits a phone in the dark', async () => {
      const answer = Promise.withResolvers<void>();
      const page = await open(app.url, {
        ...PHONE,
        colorScheme: 'dark',
        prepare: (blank) => blank.route('**/api/**', (route) => answer.promise.then(() => route.continue())),
      });
      await page.getByText('Loading…').waitFor();
      answer.resolve();
      await showsData(page);

      await eventually(async () =>
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width),
      );
      expect(await page.evaluate(() => getComputedStyle(document.body).colorScheme)).toBe('dark');
    });

    it('says why it could not load, and recovers', async () => {
      const page = await open(app.url, {
        failingRequests: true,
        prepare: (blank) =>
          blank.route('**/api/**', (route) => route.fulfill({ status: 502, body: '<h1>Bad Gateway</h1>' })),
      });
      expect(await page.getByRole('alert').innerText()).toMatch(
        /could not be loaded. The service answered 502/,
      );

      await page.unroute('**/api/**');
      await showsData(page);
      await page.getByRole('alert').waitFor({ state: 'detached' });
    });

    it('asks for a key, refuses a wrong one and remembers the right one', async () => {
      await app.stop();
      app = await box.start(name, {
        ...settings,
        auth: { keys: [{ name: 'viewer', hash: hashKey(KEY), scope: 'read' }] },
      });
      const page = await open(app.url, { failingRequests: true });
      const enter = async (key: string): Promise<void> => {
        await page.getByLabel('API key').fill(key);
        await page.keyboard.press('Enter');
      };

      await enter('wrong');
      await page.getByText('That key is not known').waitFor();
      await enter(` ${KEY} `);
      await showsData(page);
      await page.reload();
      await showsData(page);
      await withKey?.(page);

      await page.getByRole('button', { name: 'Forget key' }).click();
      await page.getByLabel('API key').waitFor();
      expect(await page.getByText(shown).count()).toBe(0);
    });
  };
  return { url: () => app.url, app: () => app, testStates };
}
