import { readFileSync } from 'node:fs';
import { generateTraffic } from '@trimodal/ais/generate';
import { HOUR_MS, MINUTE_MS } from '@trimodal/processing/time';
import { ROUTES } from './routes';
import { SHIPS, transmissionsIn } from './ships';

const NOON = Date.parse('2027-01-04T12:00:00Z');
const positionsOf = (transmissions) =>
  transmissions.map(({ atMs, message }) => ({ atMs, ...message })).filter((message) => 'latitude' in message);

/** Counts, for each country, how often its coast crosses the line that runs west from a point. */
function landTest() {
  const { features } = JSON.parse(
    readFileSync(require.resolve('@geo-maps/countries-coastline-250m/map.geo.json'), 'utf8'),
  );
  const band = (latitude) => Math.floor(latitude * 50);
  const edgesByBand = new Map();
  features.forEach(({ geometry }, country) => {
    for (const ring of geometry.coordinates.flat(geometry.type === 'MultiPolygon' ? 1 : 0)) {
      for (let index = 1; index < ring.length; index++) {
        const [south, north] = [ring[index - 1], ring[index]].sort((a, b) => a[1] - b[1]);
        if (north[1] < 40 || south[1] > 62) continue;
        for (let at = band(south[1]); at <= band(north[1]); at++) {
          if (!edgesByBand.has(at)) edgesByBand.set(at, []);
          edgesByBand.get(at).push({ country, south, north });
        }
      }
    }
  });
  return ({ longitude, latitude }) => {
    const inside = new Set();
    for (const { country, south, north } of edgesByBand.get(band(latitude))) {
      if (latitude < south[1] || latitude >= north[1]) continue;
      const crossing = south[0] + ((north[0] - south[0]) * (latitude - south[1])) / (north[1] - south[1]);
      if (crossing < longitude && !inside.delete(country)) inside.add(country);
    }
    return inside.size > 0;
  };
}

it("keeps ships off the land of the map's own coastlines, on every part of every route", () => {
  const isLand = landTest();
  expect([isLand({ longitude: 4.9, latitude: 52.2 }), isLand({ longitude: 3, latitude: 56 })]).toEqual([
    true,
    false,
  ]);

  for (const route of ROUTES) {
    const heard = [];
    for (const transmission of generateTraffic({ ships: 3000, routes: [route], startMs: NOON })) {
      if (heard.push(transmission) === 3000) break;
    }

    const aground = positionsOf(heard).filter(isLand);
    expect(aground.map(({ longitude, latitude }) => `${route.ports} ${longitude} ${latitude}`)).toEqual([]);
  }
});

it('gives every ship a name and a path, without a jump, however the time is cut into rounds', () => {
  const cuts = [-6 * HOUR_MS, 0, 2000, 20 * MINUTE_MS, 21 * MINUTE_MS].map((ms) => NOON + ms);
  const rounds = cuts.slice(1).map((toMs, index) => transmissionsIn({ fromMs: cuts[index], toMs }));

  const named = rounds[0].filter(({ message }) => 'shipName' in message);
  expect(new Set(named.map(({ message }) => message.mmsi)).size).toBe(SHIPS);
  for (const path of Map.groupBy(positionsOf(rounds.flat()), ({ mmsi }) => mmsi).values()) {
    const legs = path.slice(1).map((to, index) => {
      const from = path[index];
      const east = (to.longitude - from.longitude) * Math.cos((to.latitude * Math.PI) / 180);
      const hours = (to.atMs - from.atMs) / HOUR_MS;
      return { hours, knots: (60 * Math.hypot(east, to.latitude - from.latitude)) / hours };
    });
    expect(legs.length).toBeGreaterThan(24);
    expect(legs.filter(({ hours, knots }) => !(hours > 0 && hours < 0.3 && knots < 25))).toEqual([]);
  }
});
