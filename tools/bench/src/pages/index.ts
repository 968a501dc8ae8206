// The map in real Chromium, dragged and zoomed while its ships report at their real rate.
import { setTimeout as sleep } from 'node:timers/promises';
import { generateTraffic, type Route } from '@trimodal/ais/generate';
import { startServices } from '@trimodal/cli/stack';
import { HOUR_MS } from '@trimodal/processing/time';
import { launchBrowser, openPage, type Page } from '@trimodal/testing/browser';
import { type RunningApp, Sandbox } from '@trimodal/testing/live';
import { type Benchmark, compare, percentile, type Sample } from '../harness';

const SHIPS = 20_000;
const FEW_SHIPS = 200;
/** By then every ship has given its position and its name. */
const HEAD_START_MS = 60_000;
/** Over land and sea alike: all ships are in the first view, and few cover each other. */
const ROUTES = Array.from({ length: 40 }, (_, lane): Route => ({
  waypoints: [
    [-15, 46 + lane * 0.4],
    [30, 46 + lane * 0.4],
  ],
  halfWidthMiles: 12,
}));

type Browser = Awaited<ReturnType<typeof launchBrowser>>;

/** Sends a fleet's messages, one stretch of its time after another. */
function transmitter(app: RunningApp, ships: number): (ms: number) => Promise<void> {
  let untilMs = Date.now() - HOUR_MS;
  const traffic = generateTraffic({ ships, startMs: untilMs, routes: ROUTES });
  return async (ms) => {
    const lines: string[] = [];
    untilMs += ms;
    for (let atMs = 0; atMs < untilMs;) {
      const { value } = traffic.next();
      lines.push(...value.lines);
      atMs = value.atMs;
    }
    const request = { method: 'POST', headers: { 'content-type': 'text/plain' }, body: lines.join('\n') };
    const { ok, status } = await app.fetch('/api/ais/nmea', request);
    if (!ok) throw new Error(`The lines were refused with ${status}`);
  };
}

/** Runs in the page, so that the pointer moves in every frame. Gives the time that each frame took. */
async function dragAndZoom(): Promise<number[]> {
  const map = document.querySelector('.map')!;
  const pane = document.querySelector<HTMLElement>('.leaflet-map-pane')!;
  const places = new Set<string>();
  const times = [await new Promise(requestAnimationFrame)];
  const during = async (ms: number, step?: (share: number) => void): Promise<void> => {
    for (const start = times.at(-1)!; times.at(-1)! < start + ms;) {
      step?.((times.at(-1)! - start) / ms);
      times.push(await new Promise(requestAnimationFrame));
      places.add(pane.style.transform);
    }
  };
  const mouse = (type: string, clientX: number): void =>
    void map.dispatchEvent(new MouseEvent(type, { clientX, clientY: 500, bubbles: true }));

  for (const zoom of ['in', 'in', 'out', 'out']) {
    mouse('mousedown', 700);
    await during(1200, (share) => mouse('mousemove', 700 + 200 * Math.sin(2 * Math.PI * share)));
    await during(200, () => mouse('mousemove', 700));
    mouse('mouseup', 700);
    await during(300);
    document.querySelector<HTMLElement>(`.leaflet-control-zoom-${zoom}`)!.click();
    await during(800);
  }
  if (places.size < 10) throw new Error('The map did not follow the pointer');
  return times.slice(1).map((time, index) => time - times[index]);
}

async function busySeconds(page: Page): Promise<() => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  return async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value;
}

async function prepare(browser: Browser, box: Sandbox, ships: number): Promise<() => Promise<Sample>> {
  const app = await box.start('ais-track-handler');
  const transmit = transmitter(app, ships);
  await transmit(HEAD_START_MS);
  const lag = async (): Promise<boolean> =>
    (
      await box.kafka.offsets.progress(box.kafka.groupName('ais-track-handler'), box.config.topics.nmea.name)
    ).some(({ next, end }) => next < end);

  return async () => {
    while (await lag()) await sleep(200);
    const problems: string[] = [];
    const page = await openPage(browser, app.url, {}, problems);
    await page.getByText(`${ships.toLocaleString('en-GB')} tracks`).waitFor();
    const loadMs = await page.evaluate(() => performance.now());
    await page.getByText('Live').waitFor();
    await sleep(2000);

    const cpuSeconds = await busySeconds(page);
    const reports = setInterval(() => void transmit(1000), 1000);
    const frames = await page.evaluate(dragAndZoom).finally(() => clearInterval(reports));
    const sample = {
      items: frames.length,
      wallSeconds: frames.reduce((sum, ms) => sum + ms) / 1000,
      cpuSeconds: await cpuSeconds(),
      extra: {
        'p95 frame ms': percentile(frames, 95),
        'worst frame ms': Math.max(...frames),
        'load ms': loadMs,
      },
    };
    await page.context().close();
    if (problems.length > 0) throw new Error(problems.join('\n'));
    return sample;
  };
}

export const benchmark: Benchmark = async (options) => {
  const ships = Math.round(SHIPS * options.scale);
  const [browser, services] = await Promise.all([launchBrowser(), startServices()]);
  const boxes = [new Sandbox({}, services.settings), new Sandbox({}, services.settings)];
  try {
    const ours = await prepare(browser, await boxes[0].open(), ships);
    const floor = await prepare(browser, await boxes[1].open(), FEW_SHIPS);
    const job = `Dragging and zooming a live map of ${ships} ships`;
    await compare(
      { job, unit: 'frames', by: 'wall', ours, rivals: { [`${FEW_SHIPS} ships`]: floor } },
      options,
    );
  } finally {
    await Promise.all([browser.close(), ...boxes.map((box) => box.close())]);
    await services.dispose();
  }
};
