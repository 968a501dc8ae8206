// How the build stores the coastlines, and the map finds them.

/** Browsers keep the tiles for ever, so other data or another format takes another name. */
export const COAST_FOLDER = 'coast-1';
/** Tiles of this level hold every point. */
export const FINEST_LEVEL = 4;
/** Units along a tile's side: at the finest level, 76 m at the equator. */
export const EXTENT = 32_768;
/** A tile is meant to be drawn this many zoom levels above its own, at 1,024 pixels. */
export const MAGNIFICATION = 2;

/**
 * The file is gzipped JSON: a list of rings, each `[x, y, dx, dy, …]`.
 *
 * @param {number} level
 * @param {number} x
 * @param {number} y
 * @returns {string}
 */
export function tileName(level, x, y) {
  return `${level}-${x}-${y}.bin`;
}
