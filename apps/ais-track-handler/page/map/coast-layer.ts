import { apiUrl, type Colours } from '@trimodal/ui/page';
import { Bounds, type Coords, type DoneCallback, GridLayer, LineUtil, Point, PolyUtil } from 'leaflet';
import { COAST_FOLDER, EXTENT, FINEST_LEVEL, MAGNIFICATION, tileName } from './coast-tiles.mjs';

const TILE_PX = 512;

interface Ring {
  points: Point[];
  bounds: Bounds;
}

/** There are only a few hundred, so all that were loaded are kept. */
const loaded = new Map<string, Promise<Ring[]>>();

async function fetchRings(name: string): Promise<Ring[]> {
  const { body } = await fetch(apiUrl(`/page/${COAST_FOLDER}/${name}`));
  const rings = (await new Response(body!.pipeThrough(new DecompressionStream('gzip'))).json()) as number[][];
  return rings.map((steps) => {
    const points = [new Point(steps[0], steps[1])];
    for (let at = 2; at < steps.length; at += 2) points.push(points.at(-1)!.add([steps[at], steps[at + 1]]));
    return { points, bounds: new Bounds(points) };
  });
}

function ringsOf(name: string): Promise<Ring[]> {
  if (!loaded.has(name)) {
    loaded.set(name, fetchRings(name));
    loaded.get(name)!.catch(() => loaded.delete(name));
  }
  return loaded.get(name)!;
}

/** Land and borders, drawn from the app's own vector tiles, so they stay sharp at any zoom. */
export class CoastLayer extends GridLayer {
  constructor(private readonly colour: Colours) {
    super({
      tileSize: TILE_PX,
      updateWhenZooming: false,
      attribution:
        'Coastlines © <a href="https://www.openstreetmap.org/copyright">OpenStreetMap contributors</a>',
    });
  }

  protected override createTile(coords: Coords, done: DoneCallback): HTMLElement {
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = TILE_PX * devicePixelRatio;
    this.paint(canvas, coords).then(
      () => done(undefined, canvas),
      (error: Error) => done(error, canvas),
    );
    return canvas;
  }

  private async paint(canvas: HTMLCanvasElement, { x, y, z }: Coords): Promise<void> {
    const level = Math.max(0, Math.min(FINEST_LEVEL, z - MAGNIFICATION));
    const across = (2 ** (z - level) * 256) / TILE_PX;
    const rings = await ringsOf(tileName(level, Math.floor(x / across), Math.floor(y / across)));

    const side = EXTENT / across;
    const unitsPerPx = side / TILE_PX;
    const corner = new Point((x % across) * side, (y % across) * side);
    // The cut edges fall outside the tile, where their outline does not show.
    const visible = new Bounds(corner, corner.add([side, side])).pad(2 / TILE_PX);
    const context = canvas.getContext('2d')!;
    context.scale(canvas.width / side, canvas.width / side);
    context.translate(-corner.x, -corner.y);
    for (const { points, bounds } of rings) {
      if (!visible.intersects(bounds)) continue;
      const outline = LineUtil.simplify(PolyUtil.clipPolygon(points, visible), unitsPerPx / 3);
      outline.forEach((point, at) => context[at === 0 ? 'moveTo' : 'lineTo'](point.x, point.y));
    }
    context.fillStyle = this.colour('land');
    context.fill();
    context.strokeStyle = this.colour('coast');
    context.lineWidth = 0.5 * unitsPerPx;
    context.stroke();
  }
}
