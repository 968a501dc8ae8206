import { generateFleet } from '..';
import { decodeTachograph, summarize, toEvents } from '../..';

const MAY = { from: '2026-04-29', to: '2026-06-03T10:17:00Z' };
const minutes = ({ startedAt, endedAt }) => (Date.parse(endedAt) - Date.parse(startedAt)) / 60_000;
const sum = (activities) => activities.reduce((total, activity) => total + minutes(activity), 0);
const eventsIn = (bytes) => toEvents(decodeTachograph(bytes));

/** The closed activities of a driver, with the pieces that midnight cut joined again. */
function activitiesOf(events, driverKey) {
  const own = events.filter(
    (event) => event.eventDomain === 'DRIVER_ACTIVITY' && event.driverKey === driverKey,
  );
  const starts = new Map(
    own.filter((event) => event.lifecycle === 'START').map((event) => [event.sourceRowId, event]),
  );
  const joined = [];
  for (const end of own
    .filter((event) => event.lifecycle === 'END')
    .sort((a, b) => a.occurredAt.localeCompare(b.occurredAt))) {
    const { eventType: activityType, occurredAt: startedAt, vehicleKey } = starts.get(end.sourceRowId);
    const last = joined.at(-1);
    if (last?.endedAt === startedAt && last.activityType === activityType) last.endedAt = end.occurredAt;
    else joined.push({ activityType, startedAt, endedAt: end.occurredAt, vehicleKey });
  }
  return joined;
}

describe.each(['gen1', 'gen2v1', 'gen2v2'] as const)('a generated %s fleet', (generation) => {
  const fleet = generateFleet({ drivers: 3, ...MAY, generation, infringements: true });

  it('has cards that tell the true timeline, up to the activity that is still open', () => {
    for (const driver of fleet.drivers) {
      expect(activitiesOf(eventsIn(driver.cardFile()), driver.driverKey)).toEqual(
        driver.timeline().slice(0, -1),
      );
    }
  });

  it('has units that tell the same for the time in a vehicle', () => {
    const events = fleet.vehicles.flatMap((vehicle) => eventsIn(vehicle.unitFile()));

    for (const driver of fleet.drivers) {
      expect(activitiesOf(events, driver.driverKey)).toEqual(
        driver.timeline().filter(({ vehicleKey }) => vehicleKey),
      );
    }
  });

  it('has files that read without a warning', () => {
    const [driver, vehicle] = [fleet.drivers[0], fleet.vehicles[0]];
    const common = { generation, downloadedAt: MAY.to, coveredFrom: '2026-04-29T00:00:00Z', warnings: [] };

    expect(summarize(decodeTachograph(driver.cardFile()))).toMatchObject({
      ...common,
      kind: 'card',
      drivers: [{ driverKey: '12:DEMO0000000001', name: 'Demo Driver 01' }],
      cardExpiresAt: '2030-04-28T00:00:00Z',
    });
    expect(summarize(decodeTachograph(vehicle.unitFile()))).toMatchObject({
      ...common,
      kind: 'vu',
      drivers: expect.arrayContaining([expect.objectContaining({ driverKey: driver.driverKey })]),
      vehicleKey: '12:DEMO001',
      vin: vehicle.vin,
      coveredTo: MAY.to,
    });
  });

  it('gives the same events in overlapping downloads, with a higher revision in the later', () => {
    const identity = ({ sourceRowId, lifecycle, driverKey }) => `${sourceRowId} ${lifecycle} ${driverKey}`;
    for (const fileOf of [fleet.drivers[0].cardFile, fleet.vehicles[0].unitFile]) {
      for (const to of ['2026-05-13T09:41:00Z', '2026-05-16T12:00:00Z']) {
        const earlier = eventsIn(fileOf({ to })).filter(({ eventDomain }) => eventDomain !== 'ODOMETER');
        const later = new Map(eventsIn(fileOf()).map((event) => [identity(event), event]));

        const lost = earlier.filter((event) => !(later.get(identity(event))?.revision > event.revision));

        expect(earlier.length).toBeGreaterThan(100);
        expect(lost).toEqual([]);
      }
    }
  });
});

describe('generateFleet', () => {
  const lawful = generateFleet({ drivers: 24, from: '2026-03-02', to: '2026-06-01' });

  it('gives the same bytes for the same seed, and takes a chosen card', () => {
    const cards = [{ nation: 12, cardNumber: '1234567890123400' }];
    const driverOf = (seed) => generateFleet({ drivers: 1, ...MAY, seed, cards }).drivers[0];

    expect(driverOf(7).driverKey).toBe('12:12345678901234');
    expect(driverOf(7).cardFile().equals(driverOf(7).cardFile())).toBe(true);
    expect(driverOf(7).timeline()).not.toEqual(driverOf(8).timeline());
  });

  it('keeps every shift within the limits, with nights both at home and in the vehicle', () => {
    const timeline = lawful.drivers.flatMap((driver) => driver.timeline());
    const rests = timeline.filter(
      (activity) => minutes(activity) >= 300 && activity.activityType === 'BREAK_REST',
    );
    const shifts = rests
      .slice(1)
      .map((rest, i) => timeline.slice(timeline.indexOf(rests[i]) + 1, timeline.indexOf(rest)));
    const drives = (shift) => shift.filter(({ activityType }) => activityType === 'DRIVE');

    expect(Math.max(...drives(timeline).map(minutes))).toBeLessThanOrEqual(270);
    expect(Math.max(...shifts.map((shift) => sum(drives(shift))))).toBeLessThanOrEqual(540);
    expect(Math.max(...shifts.map(sum))).toBeLessThanOrEqual(780);
    expect(new Set(rests.map(({ vehicleKey }) => vehicleKey !== undefined)).size).toBe(2);
  });

  it('moves vehicles no further than their odometers say, and no faster than a lorry', () => {
    for (const vehicle of lawful.vehicles.slice(0, 8)) {
      const positions = vehicle.positions(30);
      const impossible = positions.slice(1).filter((next, i) => {
        const { latitude, longitude, odometerKm, occurredAt } = positions[i];
        const east = (next.longitude - longitude) * Math.cos((latitude * Math.PI) / 180);
        const km = next.odometerKm - odometerKm;
        const hours = minutes({ startedAt: occurredAt, endedAt: next.occurredAt }) / 60;
        return Math.hypot(next.latitude - latitude, east) * 111 > km + 0.01 || km > 80 * hours;
      });

      expect(impossible).toEqual([]);
      expect(positions.at(-1).odometerKm - positions[0].odometerKm).toBeGreaterThan(15_000);
    }
  });

  it("records overspeed and driving without a card in the units, and each border on a driver's card", () => {
    const { drivers, vehicles } = generateFleet({ drivers: 2, ...MAY, infringements: true });
    const starts = vehicles
      .flatMap((vehicle) => eventsIn(vehicle.unitFile()))
      .filter((event) => event.eventDomain === 'TACHOGRAPH_EVENT' && event.lifecycle === 'START');
    const planted = (kind) =>
      vehicles.flatMap(({ offences }) => offences).filter(({ offence }) => offence === kind);
    const borders = eventsIn(drivers[0].cardFile({ from: '2026-05-04' })).filter(
      (event) => event.eventDomain === 'BORDER_CROSSING',
    );

    expect(starts.filter((event) => event.eventType === 'OVERSPEED')).toMatchObject(
      planted('overspeed').map(({ from }) => ({
        occurredAt: from,
        driverKey: expect.any(String),
        attributes: { speedKmh: 97 },
      })),
    );
    expect(starts.filter((event) => event.eventType === 'DRIVING_WITHOUT_CARD')).toMatchObject(
      planted('driving-without-card').map(({ from }) => ({ occurredAt: from, driverKey: undefined })),
    );
    expect(new Set(starts.map(({ eventType }) => eventType)).size).toBe(2);
    expect(borders.map(({ attributes }) => attributes.countryLeft)).toEqual([
      'CZ',
      ...borders.slice(0, -1).map(({ country }) => country),
    ]);
  });
});
