import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { generateFleet } from '@trimodal/tachograph/generate';
import { eventually, tempDir } from '@trimodal/testing';
import { describeInBrowser, PHONE, printedSheets } from '@trimodal/testing/browser';
import { useSandbox } from '@trimodal/testing/live';
import { parse } from 'csv-parse/sync';
import { zipSync } from 'fflate';
import { renamedCard } from '../tacho/renamed-card';
import { usePage } from './states';

const TODAY = '2026-06-10T09:00:00Z';
const { drivers, vehicles } = generateFleet({
  drivers: 80,
  from: '2026-05-04',
  to: '2026-05-25',
  infringements: true,
});
const [first, markup, formula] = drivers;
/** Last downloaded 33 days ago, and never seen in the vehicles whose files are dropped. */
const late = drivers[79];
const LATE_DOWNLOAD = '2026-05-08T20:00:00Z';
/** The rest after the last Friday's shift is still going on at the download, so that shift gets no verdict. */
const LAST_FRIDAY = '2026-05-22';
const plantedOn = (driver) =>
  driver.offences.filter(
    ({ offence, from }) =>
      ['break', 'daily-rest'].includes(offence) && from < (driver === late ? LATE_DOWNLOAD : LAST_FRIDAY),
  );

const dir = tempDir();
beforeAll(() => {
  const special = new Map([
    [markup, renamedCard(markup, '<img src=x>')],
    [formula, renamedCard(formula, '=1+1')],
    [late, late.cardFile({ to: LATE_DOWNLOAD })],
  ]);
  mkdirSync(join(dir, 'cards'));
  drivers.forEach((driver, i) =>
    writeFileSync(join(dir, `cards/${i + 1}.ddd`), special.get(driver) ?? driver.cardFile()),
  );
  const units = vehicles.slice(0, 60).map((vehicle, i) => [`units/${i + 1}.ddd`, vehicle.unitFile()]);
  writeFileSync(
    join(dir, 'units.zip'),
    zipSync({ ...Object.fromEntries(units), 'units/notes.txt': Buffer.from('Tyres') }, { level: 0 }),
  );
  writeFileSync(join(dir, 'photo.jpg'), 'No download');
});

const figure = (page, name) => page.getByRole('group', { name }).locator('strong').innerText();
const names = (page) => page.locator('.fleet-table tbody th a').allInnerTexts();
const checked = (page) => page.locator('[aria-busy=false]').waitFor();

/** As from the desktop, which is the only way to drop a folder. */
async function drop(page, ...paths) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths.map((path) => join(dir, path)), dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver'])
    await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  await page.getByText('Drop to import').waitFor();
  await session.send('Input.dispatchDragEvent', { type: 'drop', x: 300, y: 300, data });
}

async function download(page, control) {
  const [file] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return buffer(await file.createReadStream());
}

async function csv(page, name) {
  return parse(await download(page, page.getByRole('button', { name })), { bom: true, columns: true });
}

describeInBrowser('the road page', (openPage) => {
  const open = (address, { prepare, ...options } = {}) =>
    openPage(address, {
      ...options,
      prepare: async (page) => {
        await page.clock.setSystemTime(TODAY);
        await prepare?.(page);
      },
    });
  const { url, app, testStates } = usePage(open, useSandbox(), 'runtime-processing-api');
  const openAt = (view, options?) => open(`${url()}/#${new URLSearchParams(view)}`, options);

  it('says how to get data in, imports a folder and a zip, and names each refused file', async () => {
    const page = await open(url());
    await page.getByText('Drop tachograph files here').waitFor();

    await drop(page, 'cards', 'units.zip', 'photo.jpg');
    await page.getByRole('progressbar').waitFor();
    await page.getByText('Imported 80 driver cards and 60 vehicle files.').waitFor({ timeout: 170_000 });

    expect((await page.getByRole('alert').getByRole('listitem').allInnerTexts()).sort()).toEqual([
      'notes.txt is not a tachograph download',
      'photo.jpg is not a tachograph download',
    ]);
    await page.getByText('80 drivers', { exact: true }).waitFor();
    expect(await app().json('/api/eventhub/tachograph-file-sessions?tenantKey=default')).toEqual({
      sessions: [],
    });
  });

  it('shows who is overdue and who broke which rule, and gives both as CSV', async () => {
    const page = await open(url());
    await checked(page);
    const planted = drivers.flatMap((driver) =>
      plantedOn(driver).map(({ offence, from }) => `${driver.driverKey} ${offence} ${from}`),
    );

    expect(await figure(page, 'Infringements in May 2026')).toBe(String(planted.length));
    expect(await figure(page, 'Cards overdue')).toBe('1');
    expect(await page.locator('tbody tr').first().innerText()).toMatch(
      /Demo Driver 80[^]*8 May 2026\s+5 days overdue/,
    );
    expect(await page.getByRole('row', { name: 'Demo Driver 01' }).innerText()).toContain(
      'Driving without a break',
    );

    const found = await csv(page, 'Infringements as CSV');
    expect(found.map(({ driverKey, rule, from }) => `${driverKey} ${rule} ${from}`).sort()).toEqual(
      planted.sort(),
    );
    const table = await csv(page, 'Table as CSV');
    expect(table).toHaveLength(80);
    expect(table[0]).toMatchObject({ name: 'Demo Driver 80', overdue: 'true' });
    expect(
      [markup, formula].map((driver) => table.find((row) => row.driverKey === driver.driverKey).name),
    ).toEqual(['<img src=x>', "'=1+1"]);
  });

  it('sorts, searches and filters, and keeps that in its address', async () => {
    const page = await open(url());
    await page.getByRole('link', { name: 'Driver', exact: true }).click();
    await eventually(async () =>
      expect((await names(page)).slice(0, 3)).toEqual(['<img src=x>', '=1+1', 'Demo Driver 01']),
    );
    await page.keyboard.press('End');
    await eventually(async () => expect(await names(page)).toHaveLength(80));

    await page.getByRole('searchbox').pressSequentially('DRIVER07');
    await eventually(async () => expect(await names(page)).toEqual(['Demo Driver 07']));
    const shared = await open(page.url());
    await eventually(async () => expect(await names(shared)).toEqual(['Demo Driver 07']));
    await eventually(async () => expect(await shared.getByRole('searchbox').inputValue()).toBe('DRIVER07'));

    await page.getByRole('group', { name: 'Cards overdue' }).click();
    await eventually(async () => expect(await names(page)).toEqual(['Demo Driver 80']));
  });

  it("opens a driver's month in a chosen zone, and prints the letter on one sheet", async () => {
    const page = await open(url());
    await page.getByRole('link', { name: 'Demo Driver 01' }).click();
    const [{ from }] = plantedOn(first);
    const day = page.locator(`[data-date="${from.slice(0, 10)}"]`);

    expect(await day.locator('.strip-mark').innerText()).toBe('1');
    expect(await page.locator('.infringements > li').count()).toBe(plantedOn(first).length);
    await page.getByText('No card download covers the time after').waitFor();

    await page.getByLabel('Time zone').selectOption('Europe/Helsinki');
    await page.getByText('Times are in Europe/Helsinki').waitFor();
    await day.locator('summary').click();
    const localTime = new Date(Date.parse(from) + 3 * 3_600_000).toISOString().slice(11, 16);
    expect(await day.locator('pre').innerText()).toMatch(new RegExp(`^${localTime} .* Driving`, 'm'));
    expect(await csv(page, 'Days as CSV')).toHaveLength(31);
    expect(await download(page, page.getByRole('link', { name: '1.ddd' }))).toEqual(
      readFileSync(join(dir, 'cards/1.ddd')),
    );

    await page.getByRole('link', { name: 'Infringement letter' }).click();
    expect(await page.locator('.letter').innerText()).toMatch(
      /Demo Driver 01[^]*561\/2006, Art\. 7[^]*signature of the transport manager/,
    );
    expect(await printedSheets(page)).toBe(1);
  });

  it('prints a letter for each driver in the table who broke a rule', async () => {
    const page = await openAt({ search: 'driver1' });
    await page.getByRole('button', { name: 'Letters' }).click();
    const addressed = drivers.slice(9, 19).filter((driver) => plantedOn(driver).length > 0);

    await page.getByRole('button', { name: `Print ${addressed.length} letters` }).waitFor();
    expect(await printedSheets(page)).toBe(addressed.length);
  });

  it("shows a vehicle's month, and which vehicles were never downloaded", async () => {
    const page = await openAt({ list: 'vehicles', only: 'never' });
    await page.getByText('20 of 80 vehicles').waitFor();

    await page.getByLabel('Show').selectOption('All');
    await page.getByRole('link', { name: 'DEMO 001' }).click();
    await page.locator('[data-date="2026-05-05"] path.drive').waitFor({ state: 'attached' });
    expect(await download(page, page.getByRole('link', { name: '1.ddd' }))).toEqual(vehicles[0].unitFile());
  });

  it.each([
    ['driver', 'overspeed', 'Overspeed, up to 97 km/h'],
    ['vehicle', 'driving-without-card', 'Driving without card'],
  ])("lists a %s's %s", async (subject, planted, words) => {
    const offenceOf = ({ offences }) => offences.find(({ offence }) => offence === planted);
    const offender = (subject === 'driver' ? drivers : vehicles).find(offenceOf);
    const { from, to } = offenceOf(offender);

    const page = await openAt({ [subject]: offender[`${subject}Key`] }, PHONE);
    const row = page.getByRole('region', { name: 'Events and faults' }).getByRole('row', { name: words });

    expect(await row.innerText()).toContain(
      `${Number(from.slice(8, 10))} May ${from.slice(11, 16)} – ${to.slice(11, 16)}`,
    );
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });

  it('keeps a name as text on a phone, and erases the driver only once that is confirmed', async () => {
    const page = await openAt({ driver: markup.driverKey }, PHONE);
    await page.getByText('Day by day').waitFor();
    expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe('<img src=x>');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    const address = page.url();

    await page.getByRole('button', { name: 'Erase this driver' }).click();
    await page.getByRole('button', { name: 'Cancel' }).click();
    await page.getByRole('button', { name: 'Erase this driver' }).click();
    await page.getByRole('button', { name: 'Erase for good' }).click();
    await page.getByText('79 drivers', { exact: true }).waitFor();

    await page.goto(address);
    await page.getByText(`has no driver ${markup.driverKey}`).waitFor();
  });

  it('keeps another tenant apart, and says when all files are refused', async () => {
    const page = await open(url(), { failingRequests: true });
    await page.getByLabel('Tenant').selectOption('Another…');
    await page.getByLabel('Name').fill('north');
    await page.keyboard.press('Enter');
    await page.getByText('Drop tachograph files here').waitFor();

    await page.locator('[type=file]').setInputFiles(join(dir, 'photo.jpg'));
    await page.getByText('Nothing was imported').waitFor();
    expect(await page.getByRole('listitem').innerText()).toBe('photo.jpg is not a tachograph download');

    await page.locator('[type=file]').setInputFiles(join(dir, 'cards/5.ddd'));
    await eventually(async () => expect(await names(page)).toEqual(['Demo Driver 05']));
    await page.getByLabel('Tenant').selectOption('default');
    await page.getByText('79 drivers', { exact: true }).waitFor();
  });

  testStates('Demo Driver 80', async (page) => {
    await page.locator('[type=file]').setInputFiles(join(dir, 'cards/5.ddd'));
    expect(await page.getByRole('alert').innerText()).toMatch(/5\.ddd was not imported\. .*key/);
  });
});
