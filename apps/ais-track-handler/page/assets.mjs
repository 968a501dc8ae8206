// Cuts the world's coastlines into tiles at build time, so that a browser loads only the part that it shows.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import GeoJSONVT from 'geojson-vt';
import { COAST_FOLDER, EXTENT, FINEST_LEVEL, MAGNIFICATION, tileName } from './map/coast-tiles.mjs';

const SOURCE = '@geo-maps/countries-coastline-250m/map.geo.json';
const CREDIT = `Made from ${SOURCE}.
© OpenStreetMap contributors, under the Open Database License: https://www.openstreetmap.org/copyright
`;
const PIXEL = EXTENT / (256 * 2 ** MAGNIFICATION);

/** @param {string} outdir */
export function writeAssets(outdir) {
  const folder = join(outdir, COAST_FOLDER);
  if (existsSync(folder)) return;
  const land = JSON.parse(readFileSync(createRequire(import.meta.url).resolve(SOURCE), 'utf8'));
  const index = new GeoJSONVT(land, {
    maxZoom: FINEST_LEVEL,
    extent: EXTENT,
    tolerance: 0.7 * PIXEL,
    buffer: 4 * PIXEL,
  });

  // An interrupted build must not leave a folder that passes for complete.
  const draft = `${folder}.draft`;
  mkdirSync(draft, { recursive: true });
  for (let level = 0; level <= FINEST_LEVEL; level++) {
    for (let x = 0; x < 2 ** level; x++) {
      for (let y = 0; y < 2 ** level; y++) {
        const rings = (index.getTileRaw(level, x, y)?.features ?? []).flatMap(({ geometry }) => geometry);
        const steps = rings.map((ring) => Array.from(ring, (value, at) => value - (ring[at - 2] ?? 0)));
        writeFileSync(join(draft, tileName(level, x, y)), gzipSync(JSON.stringify(steps)));
      }
    }
  }
  writeFileSync(join(draft, 'CREDIT.txt'), CREDIT);
  renameSync(draft, folder);
}
