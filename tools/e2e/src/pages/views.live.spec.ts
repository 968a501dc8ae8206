import { text } from 'node:stream/consumers';
import { eventually } from '@trimodal/testing';
import { describeInBrowser } from '@trimodal/testing/browser';
import { useSandbox } from '@trimodal/testing/live';
import { usePage } from './states';

const HOUR_MS = 3_600_000;
const figure = (page, name) => page.getByRole('group', { name }).locator('strong').innerText();

async function download(page, link) {
  const [file] = await Promise.all([page.waitForEvent('download'), link.click()]);
  const lines = (await text(await file.createReadStream())).trim().split('\n');
  return { name: file.suggestedFilename(), lines: lines.map((line) => JSON.parse(line)) };
}

describeInBrowser("the view builder's page", (open) => {
  const box = useSandbox();
  const topic = box.config.topics.trainEvents.name;
  const other = box.config.topics.systemAlerts.name;
  const { url, testStates } = usePage(open, box, 'event-view-builder', {
    views: { topics: [{ topic, lateness: 'forever' }, { topic: other }] },
  });
  const startMs = Date.now();
  const hoursAgo = (hours) => new Date(startMs - hours * HOUR_MS).toISOString();
  const event = (hours, n) => ({ topic, value: JSON.stringify({ timestamp: hoursAgo(hours), n }) });

  it('says how to get events in, shows them as lag, and charts them after a flush', async () => {
    const page = await open(url());
    await page.getByText('bin/trimodal.js rail send').waitFor();

    await box.kafka.send([
      event(2, 1),
      event(2, 2),
      event(5, 3),
      event(100, 4),
      { topic, value: '<img src=x>' },
    ]);
    await page.getByText('The next flush will bring 5 records').waitFor();
    expect(await figure(page, 'Lag')).toBe('5');

    await page.getByRole('button', { name: 'Flush now' }).click();
    await eventually(async () =>
      expect(
        await Promise.all(['Archived', 'Dropped', 'Lag', 'Last flush'].map((name) => figure(page, name))),
      ).toEqual(['3', '1', '0', expect.stringMatching(/ago|just now/)]),
    );
    await eventually(async () => expect(await barHeights(page)).toEqual([0.5, 1]));
  });

  it("downloads an hour's events, and its dropped records", async () => {
    const page = await open(url());

    const events = await download(page, page.getByRole('link', { name: 'Events' }).first());
    expect(events.name).toBe(`${topic}-${hoursAgo(2).slice(0, 13)}.jsonl`);
    expect(events.lines.map((line) => line.event.n).sort()).toEqual([1, 2]);
    const dropped = await download(page, page.getByRole('link', { name: 'Dropped' }));
    expect(dropped.lines).toMatchObject([{ reason: 'unparsable', text: '<img src=x>' }]);
  });

  it('shows a longer period, an earlier one and another topic', async () => {
    const page = await open(url());
    const archived = (count) => eventually(async () => expect(await figure(page, 'Archived')).toBe(count));

    await page.getByRole('link', { name: 'Earlier' }).click();
    await archived('1');
    await page.getByRole('link', { name: 'Latest' }).click();
    await archived('3');
    await page.getByRole('link', { name: '7 days' }).click();
    await archived('4');
    await page.getByLabel('Topic').selectOption(other);
    await archived('0');
  });

  testStates('Downloads', async (page) => {
    expect((await download(page, page.getByRole('link', { name: 'Events' }).first())).lines).toHaveLength(2);
    await page.getByRole('button', { name: 'Flush now' }).click();
    await page.getByText('The flush failed. This key may only read').waitFor();
  });
});

/** Of the bars in the accent colour, left to right, as shares of the tallest. The legend's square is too low to count. */
function barHeights(page) {
  return page.locator('canvas').evaluate((canvas) => {
    const context = canvas.getContext('2d');
    const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
    const bars = [0];
    for (let x = 0; x < canvas.width; x++) {
      let height = 0;
      for (let y = 0; y < canvas.height; y++) {
        const [red, , blue, alpha] = data.subarray((y * canvas.width + x) * 4);
        if (alpha === 255 && blue - red > 100) height++;
      }
      bars.push(height > 20 ? Math.max(bars.pop(), height) : 0);
    }
    return bars.filter(Boolean).map((height) => Math.round((10 * height) / Math.max(...bars)) / 10);
  });
}
