import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { generateFleet } from '@trimodal/tachograph/generate';
import { describeWithSharedData, sharedData, tempDir, trimodal } from '@trimodal/testing';
import { describeInBrowser, PHONE, printedSheets } from '@trimodal/testing/browser';
import { renamedCard } from './renamed-card';

const dir = tempDir();
const report = (args, options?) =>
  trimodal(['tacho', 'report', ...args], { cwd: dir, env: { TZ: 'UTC' }, ...options });
const { drivers, vehicles } = generateFleet({
  drivers: 3,
  from: '2026-05-04',
  to: '2026-06-01',
  infringements: true,
});
const plantedOn = (driver) =>
  driver.offences.filter(({ offence }) => ['break', 'daily-rest'].includes(offence));

beforeAll(() => {
  const files = {
    'one.ddd': drivers[0].cardFile(),
    'one-earlier.ddd': drivers[0].cardFile({ to: '2026-05-20T12:00:00Z' }),
    'two.ddd': renamedCard(drivers[1], '<img src=x>'),
    'unit.ddd': vehicles[0].unitFile(),
    'cut.ddd': vehicles[2].unitFile().subarray(0, 5000),
    'notes.txt': 'Tyres are due',
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(dir, name), content);
});

describeInBrowser('the page that trimodal tacho report writes', (open) => {
  const url = () => pathToFileURL(join(dir, 'fleet.html')).href;
  let outcome;
  beforeAll(async () => {
    outcome = await report([...readdirSync(dir), '-o', 'fleet.html']);
  });

  it('names a damaged file and a foreign one, and reports on the rest', async () => {
    const page = await open(url());

    expect(outcome.code).toBe(1);
    expect(outcome.stdout).toMatch(/^Wrote fleet.html: 3 drivers, 2 vehicles, \d+ infringements\n$/);
    expect(outcome.stderr).toMatch(
      /^Warning: cut.ddd: .*offset \d+\)\ntrimodal: left out: notes.txt is not a tachograph download\n$/,
    );
    expect(await page.getByRole('alert').textContent()).toContain('notes.txt is not a tachograph download');
    expect(await page.locator('#files tr', { hasText: 'cut.ddd' }).textContent()).toContain('cut short');
    expect(await page.locator('#driver-3').textContent()).toContain('card is not among the files');
  });

  it('counts once what two downloads and a unit all hold, and marks each infringement', async () => {
    const chapter = (await open(url())).locator('.chapter', { hasText: 'Demo Driver 01' });
    const minutes = drivers[0]
      .timeline()
      .filter(({ activityType }) => activityType === 'DRIVE')
      .reduce(
        (sum, { startedAt, endedAt }) => sum + (Date.parse(endedAt) - Date.parse(startedAt)) / 60_000,
        0,
      );
    const [hours, rest] = (await chapter.locator('.totals dd').first().textContent())
      .match(/\d+/g)
      .map(Number);

    expect(hours * 60 + rest).toBe(minutes);
    // The last weekend's rest was still going on at the download.
    expect(await chapter.locator('.day').count()).toBe(26);
    expect(await chapter.locator('.infringements > li').count()).toBe(plantedOn(drivers[0]).length);
    for (const [i, { from }] of plantedOn(drivers[0]).entries()) {
      expect(await chapter.locator(`[data-date="${from.slice(0, 10)}"] .strip-mark`).textContent()).toBe(
        `${i + 1}`,
      );
    }
  });

  it('keeps a name as text, loads nothing and fits a phone', async () => {
    const requests = [];
    const page = await open(url(), {
      ...PHONE,
      prepare: async (it) => it.on('request', (sent) => requests.push(sent.url())),
    });

    expect(await page.locator('#driver-1 h1').textContent()).toBe('<img src=x>');
    expect(requests).toEqual([url()]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });

  it('prints one driver’s letter by itself on one sheet, and all letters on a sheet each', async () => {
    const page = await open(url());

    await page.locator('#driver-2').getByRole('link', { name: 'Infringement letter' }).click();
    expect(await page.locator('.letter:visible').innerText()).toMatch(
      /Art\. 7[^]*signature of the driver, Demo Driver 01/,
    );
    expect(await printedSheets(page)).toBe(1);

    await page.getByRole('link', { name: /All \d letters/ }).click();
    expect(await printedSheets(page)).toBe(await page.locator('.letter').count());
  });
});

describe('trimodal tacho report', () => {
  it('shows the chosen days in the chosen zone, from standard input to standard output', async () => {
    const { code, stdout } = await report(
      ['-', '-o', '-', '--from', '2026-05-11', '--to', '2026-05-12', '--time-zone', 'europe/vienna'],
      { input: drivers[0].cardFile() },
    );

    expect(code).toBe(0);
    expect(stdout.match(/(?<=data-date=")[\d-]+/g)).toEqual(['2026-05-11', '2026-05-12']);
    expect(stdout).toContain('Times are in Europe/Vienna');
  });

  it.each([
    [['notes.txt'], 'notes.txt is not a tachograph download'],
    [['one.ddd', '--time-zone', 'Mars'], '--time-zone Mars is no time zone such as Europe/Vienna'],
    [['one.ddd', '--from', '2026-02-30'], '--from 2026-02-30 is no date such as 2026-05-31'],
    [['one.ddd', '-o', 'no/such.html'], 'Cannot write no/such.html: no such file or directory'],
    [['-o', 'one.ddd', 'two.ddd'], 'one.ddd is a tachograph download, and is not overwritten'],
  ])('fails on %j with one line, and writes nothing', async (args, line) => {
    expect(await report(args)).toEqual({ code: 1, stdout: '', stderr: `trimodal: ${line}\n` });
    expect(existsSync(join(dir, 'report.html'))).toBe(false);
    expect(readFileSync(join(dir, 'one.ddd')).equals(drivers[0].cardFile())).toBe(true);
  });
});

describeWithSharedData('trimodal tacho report on real files', () => {
  it('reports on a card and on units of each generation', async () => {
    const files = ['card-gen1-wrapped', 'vu-gen1-a', 'vu-gen2v2-a'].map((name) =>
      sharedData(`road/ddd/${name}.ddd`),
    );
    const { code, stdout } = await report([...files, '-o', '-']);

    expect(code).toBe(0);
    expect(stdout).toContain('<h2>15 infringements</h2>');
    expect(stdout.match(/<section id="vehicle-/g)).toHaveLength(2);
  });
});
