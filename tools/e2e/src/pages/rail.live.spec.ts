import { eventually, run } from '@trimodal/testing';
import { describeInBrowser } from '@trimodal/testing/browser';
import { useSandbox } from '@trimodal/testing/live';
import { call } from '../gateway/calls';
import { usePage } from './states';

const rows = async (card) =>
  (await card.locator('tbody tr:not(.day)').allInnerTexts()).map((row) => row.replace(/\s+/g, ' ').trim());

describeInBrowser("the gateway's page", (open) => {
  const box = useSandbox();
  const { url, app, testStates } = usePage(open, box, 'train-soap-gateway', {
    rail: { answerTimeout: '60s' },
    publicUrls: { road: 'https://hub.example/road' },
    views: { port: 8083 },
  });
  const report = (operation, trainNumber, stationCode, stationName, scheduled, actual) =>
    call(app(), operation, {
      trainNumber,
      stationCode,
      stationName,
      scheduledTime: `2026-05-04T${scheduled}:00Z`,
      actualTime: `2026-05-04T${actual}:00Z`,
    });

  it('is served with a strict policy and cacheable, compressed assets, and is not in the OpenAPI', async () => {
    const page = await app().fetch('/');
    const script = await app().fetch(`/${/src="([^"]+)"/.exec(await page.text())[1]}`);

    expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(script.headers.get('content-encoding')).toBe('gzip');
    expect(script.headers.get('cache-control')).toContain('immutable');
    expect(
      Object.keys((await app().json('/docs-json')).paths).filter((path) => /^\/($|page)/.test(path)),
    ).toEqual([]);
  });

  it('links the other pages by their public address, or else by their port', async () => {
    const page = await open(url());
    const href = (name) => page.getByRole('link', { name, exact: true }).getAttribute('href');

    expect(await href('Road')).toBe('https://hub.example/road/');
    expect(await href('Archive')).toBe('http://127.0.0.1:8083/');
  });

  it('offers a WSDL and a request when empty, and shows the train once that is sent', async () => {
    const page = await open(url(), { permissions: ['clipboard-read', 'clipboard-write'] });
    await page.getByText('No train has been reported yet').waitFor();
    const soap = page.getByRole('region', { name: 'Report trains over SOAP' });
    const wsdl = await fetch(await soap.getByRole('link').getAttribute('href'));
    expect(await wsdl.text()).toContain('NotifyArrival');

    for (const [operation, answer] of [
      ['NotifyArrival', 'confirmationId>'],
      ['NotifyDeparture', 'confirmationId>'],
      ['GetTrainStatus', '>DEPARTED<'],
    ]) {
      await soap.getByRole('button', { name: operation }).click();
      await soap.getByRole('button', { name: 'Copy' }).click();
      await soap.getByRole('button', { name: 'Copied' }).waitFor();
      const command = await page.evaluate(() => navigator.clipboard.readText());
      expect((await run('sh', ['-c', command], { env: { no_proxy: '127.0.0.1' } })).stdout).toContain(answer);
    }

    await eventually(async () =>
      expect(await rows(page.getByRole('region', { name: 'Central' }))).toEqual([
        expect.stringMatching(/IC 101 Departed 7 \+3 min$/),
        expect.stringMatching(/IC 101 Arrived 7 \+3 min$/),
      ]),
    );
  });

  it("finds a station by keyboard, follows its board live and opens a train's journey", async () => {
    await report('NotifyDeparture', 'RE 7/8', 'NHV', 'Northhaven', '06:00', '06:00');
    await report('NotifyArrival', 'RE 7/8', 'MÜB', 'Mühlbach', '06:20', '06:27');
    const page = await open(url(), { timezoneId: 'Europe/Berlin' });

    await page.getByRole('searchbox').fill('muhl');
    await page.keyboard.press('Enter');
    const board = page.getByRole('region', { name: 'Mühlbach' });
    await eventually(async () => expect(await rows(board)).toEqual(['08:27 08:20 RE 7/8 Arrived +7 min']));

    await report('NotifyDeparture', 'S 1', 'MÜB', 'Mühlbach', '06:31', '06:30');
    await board.getByRole('button', { name: 'Departures' }).click();
    await eventually(async () => expect(await rows(board)).toEqual(['08:30 08:31 S 1 Departed −1 min']));

    await board.getByRole('link', { name: 'S 1' }).click();
    await page.getByRole('region', { name: 'Train S 1' }).getByText('Left Mühlbach at 08:30').waitFor();

    await page.getByRole('searchbox').fill('re7');
    await page.getByRole('navigation').getByRole('link', { name: 'RE 7/8' }).click();
    const stops = page.getByRole('region', { name: 'Train RE 7/8' }).getByRole('listitem');
    await stops.first().waitFor();
    expect((await stops.allInnerTexts()).map((stop) => stop.replace(/\s+/g, ' '))).toEqual([
      'Northhaven Dep 08:00 On time',
      'Mühlbach Arr 08:27 08:20 +7 min',
    ]);
  });

  it('keeps names as text', async () => {
    await report('NotifyArrival', '=1+1', '#&?%', '<img src=x>', '07:00', '07:00');
    const page = await open(url());

    await page.getByRole('link', { name: '<img src=x>' }).click();
    await page.getByRole('region', { name: '<img src=x>' }).getByRole('link', { name: '=1+1' }).click();
    await page.getByRole('region', { name: 'Train =1+1' }).getByText('Arrived at <img src=x>').waitFor();
    expect(await page.locator('main img').count()).toBe(0);
  });

  it('works under a path that a proxy adds', async () => {
    const outside = [];
    const proxy = (route) => {
      const target = route.request().url();
      if (!target.startsWith(`${url()}/rail/`)) outside.push(target);
      return route.continue({ url: target.replace('/rail/', '/') });
    };
    const page = await open(`${url()}/rail/`, { prepare: (blank) => blank.route('**', proxy) });

    await page.getByRole('region', { name: 'Train IC 101' }).getByText('Left Central').waitFor();
    expect(outside).toEqual([]);
  });

  it('keeps the board, and says that it may be out of date, when the connection is lost', async () => {
    const page = await open(url(), { failingRequests: true });
    const board = page.getByRole('region', { name: 'Central' });
    await board.getByText('Live').waitFor();

    await page.context().setOffline(true);
    await board.getByText('This may be out of date. The service does not answer').waitFor();
    expect([(await rows(board)).length, await board.getByText('Live').count()]).toEqual([2, 0]);
  });

  testStates('Departed');
});
