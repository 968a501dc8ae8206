import 'leaflet/dist/leaflet.css';
import { goTo, useColours } from '@trimodal/ui/page';
import {
  control,
  geoJSON,
  LatLng,
  type LatLngTuple,
  map as createMap,
  type Map as LeafletMap,
  tooltip,
} from 'leaflet';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Coordinates, PathGeometry } from '../../src/api/geojson';
import type { Fleet } from '../fleet';
import { type Group, nameOf } from '../vocabulary';
import { CoastLayer } from './coast-layer';
import { nearestCopy, ShipLayer } from './ship-layer';

const SHIP_ZOOM = 10;
/** Of the ships at each end, this share is left out of the first view: stray positions would show the whole world. */
const OUTLIERS = 0.03;

export interface SeaMapProps {
  fleet: Fleet;
  hidden: ReadonlySet<Group>;
  chosen?: number;
  /** The chosen ship's. */
  position?: Coordinates;
  path?: PathGeometry | null;
}

export function SeaMap({ fleet, hidden, chosen, position, path }: SeaMapProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<{ map: LeafletMap; ships: ShipLayer }>();
  const colour = useColours();
  const framed = useRef(false);
  const clicked = useRef<number>(undefined);

  useEffect(() => {
    const map = openMap(element.current!);
    const ships = new ShipLayer(map);
    nameShipsUnderPointer(map, ships);
    map.on('click', ({ containerPoint }) => {
      clicked.current = ships.shipAt(containerPoint)?.mmsi;
      goTo({ ship: clicked.current?.toString() });
    });
    setView({ map, ships });
    return () => map.remove();
  }, []);

  useEffect(() => {
    const coast = view && new CoastLayer(colour).addTo(view.map);
    return () => coast?.remove();
  }, [view, colour]);

  useEffect(() => {
    if (view) framed.current ||= frameFleet(view.map, fleet);
    view?.ships.show({ fleet, hidden, chosen, colour });
  }, [view, fleet.revision, hidden, chosen, colour]);

  useEffect(() => {
    if (!view || !position) return;
    framed.current = true;
    const { map } = view;
    const [longitude, latitude] = position;
    const place: LatLngTuple = [latitude, nearestCopy(longitude, map.getCenter().lng)];
    if (clicked.current !== chosen)
      map.setView(place, Math.max(SHIP_ZOOM, map.getZoom()), { animate: false });
    map.panInside(place, clearOfPanel(map));
  }, [view, position && chosen]);

  useEffect(() => {
    if (!view || !path || path.type === 'Point') return;
    const line = geoJSON(path, {
      style: { className: 'ship-path', interactive: false },
      coordsToLatLng: ([longitude, latitude]) =>
        new LatLng(latitude, nearestCopy(longitude, view.map.getCenter().lng)),
    }).addTo(view.map);
    return () => line.remove();
  }, [view, path]);

  return (
    <div
      class="map"
      ref={element}
      role="application"
      aria-label="Map of ships. Arrow keys move it, plus and minus zoom."
    />
  );
}

function openMap(element: HTMLElement): LeafletMap {
  const map = createMap(element, {
    center: [30, 0],
    zoom: 2,
    minZoom: 2,
    maxZoom: 15,
    worldCopyJump: true,
    zoomControl: false,
  });
  map.attributionControl.setPrefix(false);
  control.scale({ position: 'bottomright', imperial: false }).addTo(map);
  control.zoom({ position: 'bottomright' }).addTo(map);
  return map;
}

function nameShipsUnderPointer(map: LeafletMap, ships: ShipLayer): void {
  const tip = tooltip({ direction: 'top', offset: [0, -12] });
  map.on('mouseout movestart', () => tip.remove());
  map.on('mousemove', ({ containerPoint, latlng }) => {
    const ship = ships.shipAt(containerPoint);
    map.getContainer().style.cursor = ship ? 'pointer' : '';
    if (!ship) return void tip.remove();
    // Leaflet would take a string for HTML.
    const name = Object.assign(document.createElement('span'), { textContent: nameOf(ship) });
    tip.setContent(name).setLatLng(latlng).addTo(map);
  });
}

/** Shows where the ships are. False if none has a position yet. */
function frameFleet(map: LeafletMap, fleet: Fleet): boolean {
  const places = [...fleet.ships.values()].flatMap(({ coordinates }) => (coordinates ? [coordinates] : []));
  if (places.length === 0) return false;
  const range = (values: number[]): number[] => {
    const [sorted, skipped] = [Float64Array.from(values).sort(), Math.floor(values.length * OUTLIERS)];
    return [sorted[skipped], sorted.at(-1 - skipped)!];
  };
  const [west, east] = range(places.map(([longitude]) => nearestCopy(longitude, places[0][0])));
  const [south, north] = range(places.map(([, latitude]) => latitude));
  map.fitBounds(
    [
      [south, west],
      [north, east],
    ],
    { maxZoom: SHIP_ZOOM, animate: false },
  );
  return true;
}

/** The details lie over the map's left side, or on a narrow screen over its lower half. */
function clearOfPanel(map: LeafletMap): {
  paddingTopLeft: [number, number];
  paddingBottomRight: [number, number];
} {
  const { x: width, y: height } = map.getSize();
  return width > 704
    ? { paddingTopLeft: [420, 60], paddingBottomRight: [60, 60] }
    : { paddingTopLeft: [40, 100], paddingBottomRight: [40, height * 0.68] };
}
