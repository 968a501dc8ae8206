import { readFileSync } from 'node:fs';
import { encodeMessage } from '@trimodal/ais/generate';
import { describeWithSharedData, eventually, sharedData } from '@trimodal/testing';
import { describeInBrowser } from '@trimodal/testing/browser';
import { useSandbox } from '@trimodal/testing/live';
import { stored } from '../sea/hub';
import { usePage } from './states';

const [FERRY, ODD] = [219_000_101, 219_000_202];
const APP = 'ais-track-handler';

const send = (app, body) =>
  app.fetch('/api/ais/nmea', { method: 'POST', headers: { 'content-type': 'text/plain' }, body });

/** The colour that a canvas of the map has at a point of the page, or null where it is clear. */
const colourAt = (page, selector, point) =>
  page.locator(selector).evaluateAll((canvases, { x, y }) => {
    for (const canvas of canvases) {
      const box = canvas.getBoundingClientRect();
      const scale = canvas.width / box.width;
      const [red, green, blue, alpha] = canvas
        .getContext('2d')
        .getImageData((x - box.x) * scale, (y - box.y) * scale, 1, 1).data;
      if (alpha === 255)
        return `#${[red, green, blue].map((part) => part.toString(16).padStart(2, '0')).join('')}`;
    }
    return null;
  }, point);
const themeColour = (page, name) =>
  page.evaluate((property) => getComputedStyle(document.body).getPropertyValue(property).trim(), `--${name}`);

async function middleOfMap(page) {
  const { x, y, width, height } = await page.getByRole('application').boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function facts(card) {
  const [labels, values] = await Promise.all(['dt', 'dd'].map((part) => card.locator(part).allInnerTexts()));
  return Object.fromEntries(labels.map((label, index) => [label, values[index]]));
}

describeInBrowser('the AIS page', (open) => {
  const box = useSandbox();
  const { url, app, testStates } = usePage(open, box, APP);
  const transmit = (...messages) =>
    send(app(), messages.flatMap((message) => encodeMessage(message)).join('\n'));
  /** In the Great Belt, between Funen and Zealand. */
  const position = (mmsi, latitude, minutesAgo) => ({
    messageType: 1,
    mmsi,
    latitude,
    longitude: 10.95,
    speedOverGround: 14.5,
    courseOverGround: 0,
    heading: 2,
    navigationStatus: 0,
    receivedAt: new Date(Date.now() - minutesAgo * 60_000).toISOString(),
  });

  it('says how to get ships in, and draws the first on the water as soon as it is heard', async () => {
    const page = await open(url());
    await page.getByText('bin/trimodal.js ais feed examples/ships.nmea').waitFor();

    await transmit(position(FERRY, 55.38, 10), {
      messageType: 5,
      mmsi: FERRY,
      shipName: 'TEST FERRY',
      callSign: 'OXAB',
      shipType: 60,
      destination: 'KIEL',
      toBow: 100,
      toStern: 42,
      toPort: 11,
      toStarboard: 11,
    });
    await page.getByText('1 track').waitFor();
    const { x, y } = await middleOfMap(page);
    const ship = () => colourAt(page, 'canvas.ships', { x, y });
    const land = (dx) => colourAt(page, 'canvas.leaflet-tile', { x: x + dx, y });

    await eventually(async () => expect(await ship()).toBe(await themeColour(page, 'passenger')));
    const shore = await themeColour(page, 'land');
    await eventually(async () =>
      expect([await land(-300), await land(0), await land(300)]).toEqual([shore, null, shore]),
    );
    expect(await page.getByRole('link', { name: 'OpenStreetMap contributors' }).count()).toBe(1);

    await page.getByRole('button', { name: 'Passenger' }).click();
    await eventually(async () => expect(await ship()).toBeNull());
  });

  it("opens a ship's merged details and path at a click, and follows it", async () => {
    const page = await open(url());
    const middle = await middleOfMap(page);
    await eventually(async () => expect(await colourAt(page, 'canvas.ships', middle)).not.toBeNull());

    await page.mouse.click(middle.x, middle.y);
    const details = page.getByRole('region', { name: 'TEST FERRY' });
    await details.getByText('Passenger ship · Denmark').waitFor();
    expect(await facts(details)).toMatchObject({
      Speed: '14.5 kn',
      Status: 'Under way using engine',
      Latitude: '55° 22.800′ N',
      Destination: 'KIEL',
      'Call sign': 'OXAB',
      Size: '142 × 22 m',
    });

    await transmit(position(FERRY, 55.42, 0));
    await details.getByText('55° 25.200′ N').waitFor();
    await details.getByText('Path of 2 positions').waitFor();
    // At this zoom, 0.04 degrees of latitude are 51 pixels.
    await eventually(async () =>
      expect(await page.locator('.ship-path').evaluate((path) => path.getTotalLength())).toBeCloseTo(51, -1),
    );
    await page.keyboard.press('Escape');
    await details.waitFor({ state: 'detached' });
  });

  it('finds a ship by name, call sign or MMSI, and keeps a name as text', async () => {
    await transmit(position(ODD, 55.5, 0), {
      messageType: 5,
      mmsi: ODD,
      shipName: '<IMG SRC=X>',
      destination: '=1+1',
    });
    await stored(box);
    const page = await open(url());
    await page.getByText('2 tracks').waitFor();
    const search = async (text, name) => {
      await page.getByRole('searchbox').fill(text);
      await page.getByRole('search').getByRole('link', { name }).waitFor();
      await page.keyboard.press('Enter');
      await page.getByRole('heading', { name }).waitFor();
    };

    await search('oxab', 'TEST FERRY');
    await search('2190002', '<IMG SRC=X>');
    await search('ferry', 'TEST FERRY');
    await search('<img', '<IMG SRC=X>');

    expect((await facts(page.getByRole('region', { name: '<IMG SRC=X>' }))).Destination).toBe('=1+1');
    const { x, y } = await middleOfMap(page);
    await eventually(async () => {
      await page.mouse.move(x + 1, y);
      await page.mouse.move(x, y);
      expect(await page.getByRole('tooltip').allInnerTexts()).toEqual(['<IMG SRC=X>']);
    });
    expect(await page.locator('main img').count()).toBe(0);
  });

  it('leaves out a lost track until it is asked for or opened, or until all are lost', async () => {
    const lose = (mmsis) => box.sql('UPDATE sea.track_summaries SET lost = mmsi = ANY($1)', [mmsis]);
    await lose([ODD]);
    const page = await open(url());
    await page.getByText('1 track').waitFor();
    await page.getByLabel('Lost tracks').check();
    await page.getByText('2 tracks').waitFor();
    await page.getByLabel('Lost tracks').click();
    await page.getByText('1 track').waitFor();
    await page.goto(`${url()}/#ship=${ODD}`);
    await page.getByText('2 tracks').waitFor();

    await lose([ODD, FERRY]);
    await (await open(url())).getByText('2 tracks').waitFor();
  });

  testStates('2 tracks', (page) => page.getByText('Live').waitFor());
});

describeWithSharedData('the AIS page, on a real capture', () =>
  describeInBrowser('of Danish waters', (open) => {
    const box = useSandbox();

    it('counts every track, and shows a ship with its path', async () => {
      const app = await box.start(APP);
      await send(app, readFileSync(sharedData('sea/capture-dma-2010.nmea')));
      await stored(box);
      const { features } = await app.json('/api/ais/tracks?format=geojson');
      const page = await open(`${app.url}/#ship=211226860`);

      await page.getByText(`${features.length.toLocaleString('en-GB')} tracks`).waitFor();
      const details = page.getByRole('region', { name: 'GERDA' });
      await details.getByText(/Path of \d+ position/).waitFor();
      expect(await facts(details)).toMatchObject({ Destination: 'ESBJERG', 'Last heard': '11 Jun 2010' });
    });
  }),
);
