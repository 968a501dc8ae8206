import { pathFeature } from './geojson';

const path = (...points) =>
  pathFeature(
    1,
    points.map(([longitude, latitude], index) => ({
      longitude,
      latitude,
      receivedAt: new Date(index * 4000),
    })),
    false,
  );

it('gives a path of no, one and two positions a valid geometry', () => {
  expect([path(), path([1, 2]), path([1, 2], [3, 4])].map(({ geometry }) => geometry)).toEqual([
    null,
    { type: 'Point', coordinates: [1, 2] },
    {
      type: 'LineString',
      coordinates: [
        [1, 2],
        [3, 4],
      ],
    },
  ]);
});

it('cuts a path at the antimeridian', () => {
  const { geometry, properties } = path([179, 10], [-177, 14]);

  expect(geometry).toEqual({
    type: 'MultiLineString',
    coordinates: [
      [
        [179, 10],
        [180, 11],
      ],
      [
        [-180, 11],
        [-177, 14],
      ],
    ],
  });
  expect(properties.times[1]).toEqual(['1970-01-01T00:00:01.000Z', '1970-01-01T00:00:04.000Z']);
});
