import { Fleet } from './fleet';

const feature = (mmsi, version) => ({
  id: mmsi,
  geometry: null,
  properties: { mmsi, version, kind: 'CLASS_A' },
});
const state = (fleet) => [...fleet.ships.values()].map(({ mmsi, version, lost }) => [mmsi, version, lost]);

it('keeps what the stream said while an older list was on its way', () => {
  const fleet = new Fleet();
  const finish = fleet.beginListing();
  fleet.hear(feature(1, 5));
  fleet.hear(feature(2, 1));
  finish([], [feature(1, 4)]);

  expect(state(fleet)).toEqual([
    [1, 5, false],
    [2, 1, false],
  ]);
});

it('forgets a ship that is no longer listed, and marks one that is listed as lost', () => {
  const fleet = new Fleet();
  fleet.hear(feature(1, 1));
  fleet.hear(feature(2, 1));
  fleet.beginListing()([], [feature(2, 1)]);

  expect(state(fleet)).toEqual([[2, 1, true]]);
});
