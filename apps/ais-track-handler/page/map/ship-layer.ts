import type { Colours } from '@trimodal/ui/page';
import {
  LatLng,
  latLngBounds,
  type Map as LeafletMap,
  type Point,
  type SVGOverlay,
  svgOverlay,
} from 'leaflet';
import type { Fleet, Ship } from '../fleet';
import type { Group } from '../vocabulary';
import { drawShips, type Mark } from './draw-ships';

/** How far the canvas reaches past each edge of the view, as a share of the view. */
const MARGIN = 0.2;
const TOUCH_RADIUS_PX = 14;

export interface Scene {
  fleet: Fleet;
  hidden: ReadonlySet<Group>;
  chosen?: number;
  colour: Colours;
}

/** The world repeats sideways, and this is the copy of a longitude that lies nearest to another. */
export function nearestCopy(longitude: number, to: number): number {
  return longitude + 360 * Math.round((to - longitude) / 360);
}

/**
 * All ships on one canvas. While the map is dragged or zoomed, the browser only moves that picture, so the number of
 * ships costs nothing until the map comes to rest.
 */
export class ShipLayer {
  private readonly canvas = document.createElement('canvas');
  private readonly overlay: SVGOverlay;
  private scene?: Scene;
  private marks: Mark[] = [];
  private moving = false;

  constructor(private readonly map: LeafletMap) {
    // This overlay places and scales whichever element it is given.
    this.overlay = svgOverlay(this.canvas as Element as SVGElement, map.getBounds(), {
      pane: 'markerPane',
      className: 'ships',
    }).addTo(map);
    map.on('movestart', () => (this.moving = true));
    map.on('moveend', () => {
      this.moving = false;
      this.draw();
    });
  }

  show(scene: Scene): void {
    this.scene = scene;
    if (!this.moving) this.draw();
  }

  /** The ship nearest to a point of the map's container, if one is near. */
  shipAt(point: Point): Ship | undefined {
    if (this.moving) return undefined;
    const { x, y } = point.add(this.margin());
    let [nearest, distance] = [undefined as Ship | undefined, TOUCH_RADIUS_PX ** 2];
    for (const mark of this.marks) {
      const squared = (mark.x - x) ** 2 + (mark.y - y) ** 2;
      if (squared < distance) [nearest, distance] = [mark.ship, squared];
    }
    return nearest;
  }

  private margin(): Point {
    return this.map.getSize().multiplyBy(MARGIN).round();
  }

  private draw(): void {
    if (!this.scene) return;
    const { map, canvas, scene } = this;
    const corner = map.getPixelBounds().min!.subtract(this.margin());
    const size = map.getSize().add(this.margin().multiplyBy(2));
    const middle = map.getCenter().lng;

    this.marks = [];
    for (const ship of scene.fleet.ships.values()) {
      if (!ship.coordinates || (scene.hidden.has(ship.group) && ship.mmsi !== scene.chosen)) continue;
      const [longitude, latitude] = ship.coordinates;
      const { x, y } = map.project(new LatLng(latitude, nearestCopy(longitude, middle))).subtract(corner);
      if (x >= 0 && y >= 0 && x <= size.x && y <= size.y) this.marks.push({ ship, x, y });
    }

    canvas.width = size.x * devicePixelRatio;
    canvas.height = size.y * devicePixelRatio;
    const context = canvas.getContext('2d')!;
    context.scale(devicePixelRatio, devicePixelRatio);
    drawShips(context, this.marks, map.getZoom(), scene.colour, scene.chosen);
    this.overlay.setBounds(latLngBounds(map.unproject(corner), map.unproject(corner.add(size))));
  }
}
