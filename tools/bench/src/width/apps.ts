import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { APP_NAMES, APPS, type AppSection } from '@trimodal/config';
import { cleanEnvironment } from '@trimodal/testing';
import { type launchBrowser, openPage } from '@trimodal/testing/browser';
import type { Hub, Probe } from './probe';

type Browser = Awaited<ReturnType<typeof launchBrowser>>;

/** What shows once a page has its data. */
const LOADED: Record<AppSection, string> = {
  rail: 'tbody tr',
  road: 'tbody tr',
  sea: 'text=/[1-9][\\d,]* tracks/',
  views: 'tbody tr',
};

/** What all four apps have: probes, a page, and a start. They come last, when the hub holds its data. */
export function appProbes(hub: Hub, browser: Browser): Probe[] {
  const ofAll = (path: string): Probe => ({
    name: `GET ${path}, of all four apps`,
    async run() {
      for (const section of Object.values(APPS)) {
        const answer = await hub[section].fetch(path);
        assert.ok(answer.ok && (await answer.text()));
      }
    },
  });
  const page = (section: AppSection): Probe => ({
    name: `The ${section} page, until it shows data`,
    once: true,
    async run() {
      const problems: string[] = [];
      const opened = await openPage(browser, hub[section].url, {}, problems);
      await opened.locator(LOADED[section]).first().waitFor();
      assert.deepEqual(problems, []);
      await opened.context().close();
    },
  });
  return [
    ...['/status', '/ready', '/metrics', '/docs'].map(ofAll),
    ...Object.values(APPS).map(page),
    {
      name: 'trimodal serve, until ready and stopped again',
      once: true,
      before: () => hub.sea.stop(),
      run: () => serve(hub),
    },
    ...APP_NAMES.map((name) => ({
      name: `The start of ${name}, until ready`,
      once: true,
      before: () => hub[APPS[name]].stop(),
      run: () => hub.box.start(name),
    })),
  ];
}

async function serve({ box }: Hub): Promise<void> {
  const env = { ...cleanEnvironment(), ...box.environment() };
  const child = spawn(process.execPath, ['dist/cli/main.js', 'serve', 'sea'], { env });
  createInterface({ input: child.stdout }).on('line', (line) => line.includes('"Ready"') && child.kill());
  assert.deepEqual(await once(child, 'close'), [0, null]);
}
