// The road page's fleet table in real Chromium: loaded, sorted, searched and scrolled.
import assert from 'node:assert';
import { startServices } from '@trimodal/cli/stack';
import { generateFleet } from '@trimodal/tachograph/generate';
import { launchBrowser, openPage, type Page } from '@trimodal/testing/browser';
import { Sandbox } from '@trimodal/testing/live';
import { APP, RoadClient } from '@trimodal/testing/road';
import { type Benchmark, compare, percentile, type Sample } from '../harness';

const DRIVERS = 1000;
const FEW_DRIVERS = 80;

/** Runs in the page. Gives the time from each click or key to the end of the frame that shows its result. */
async function sortAndSearch(): Promise<number[]> {
  const times: number[] = [];
  const timed = async (act: () => void): Promise<void> => {
    const start = performance.now();
    await new Promise((resolve) => {
      addEventListener('hashchange', resolve, { once: true });
      act();
    });
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now() - start);
  };
  for (const heading of document.querySelectorAll<HTMLElement>('.fleet-table thead a')) {
    await timed(() => heading.click());
    await timed(() => heading.click());
  }
  const search = document.querySelector<HTMLInputElement>('[type=search]')!;
  for (const value of ['d', 'dr', 'dri', 'driver', 'driver4', 'driver42', 'driver4', '']) {
    await timed(() => Object.assign(search, { value }).dispatchEvent(new Event('input')));
  }
  return times;
}

/** Runs in the page. Gives the time that each frame took. */
async function scrollToEnd(rows: number): Promise<number[]> {
  const body = document.querySelector('tbody')!;
  const times = [await new Promise(requestAnimationFrame)];
  while (body.rows.length < rows || body.getBoundingClientRect().bottom > innerHeight) {
    scrollBy(0, 150);
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, index) => time - times[index]);
}

async function measure(page: Page, drivers: number): Promise<Sample> {
  const shownAt = async (selector: string): Promise<number> => {
    await page.waitForFunction((wanted) => document.querySelector(wanted), selector);
    return page.evaluate(() => performance.now());
  };
  const tableMs = await shownAt('tbody tr');
  const checkedMs = await shownAt('[aria-busy=false]');
  assert.ok(await page.locator('.grade').count());

  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const actions = await page.evaluate(sortAndSearch);
  const { metrics } = await session.send('Performance.getMetrics');
  const frames = await page.evaluate(scrollToEnd, drivers);
  return {
    items: actions.length,
    wallSeconds: actions.reduce((sum, ms) => sum + ms) / 1000,
    cpuSeconds: metrics.find(({ name }) => name === 'TaskDuration')!.value,
    extra: {
      'worst action ms': Math.max(...actions),
      'p95 scroll frame ms': percentile(frames, 95),
      'worst scroll frame ms': Math.max(...frames),
      'table ms': tableMs,
      'all checked ms': checkedMs,
    },
  };
}

export const benchmark: Benchmark = async (options) => {
  const [browser, services] = await Promise.all([launchBrowser(), startServices()]);
  const box = new Sandbox({}, services.settings);
  try {
    const app = await (await box.open()).start(APP);
    const contender = async (tenant: string, drivers: number): Promise<() => Promise<Sample>> => {
      const fleet = generateFleet({ drivers, from: '2026-05-01', to: '2026-06-01', infringements: true });
      await new RoadClient(app, tenant).import(
        Object.fromEntries(fleet.drivers.map((driver, i) => [`${i}.ddd`, driver.cardFile()])),
      );
      return async () => {
        const page = await openPage(browser, `${app.url}/#tenant=${tenant}&month=2026-05`);
        return measure(page, drivers).finally(() => page.context().close());
      };
    };
    const drivers = Math.round(DRIVERS * options.scale);
    const ours = await contender('large', drivers);
    const rivals = { [`${FEW_DRIVERS} drivers`]: await contender('small', FEW_DRIVERS) };
    await compare(
      {
        job: `Sorting and searching a table of ${drivers} drivers`,
        unit: 'actions',
        by: 'wall',
        ours,
        rivals,
      },
      options,
    );
  } finally {
    await Promise.all([browser.close(), box.close()]);
    await services.dispose();
  }
};
