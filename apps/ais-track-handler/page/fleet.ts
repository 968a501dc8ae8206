import type { Coordinates, MapProperties, TrackFeature } from '../src/api/geojson';
import { classify, type Group } from './vocabulary';

export interface Ship extends MapProperties {
  coordinates?: Coordinates;
  group: Group;
  lost: boolean;
}

/** The ships that the page knows, from lists and from the stream, which overlap and overtake each other. */
export class Fleet {
  readonly ships = new Map<number, Ship>();
  /** Rises with every change. */
  revision = 0;
  private heardSinceListing = new Set<number>();

  hear(feature: TrackFeature): void {
    this.heardSinceListing.add(feature.id);
    this.keepNewer(feature, false);
  }

  /** A track that the list of live ones lacks can still be opened, and then it belongs on the map. */
  includeLost(feature: TrackFeature): void {
    if (!this.ships.has(feature.id)) this.keepNewer(feature, true);
  }

  /** Call it before asking for a list, and give the list to what it returns. Ships in neither are forgotten. */
  beginListing(): (live: TrackFeature[], lost: TrackFeature[]) => void {
    const current = (this.heardSinceListing = new Set());
    return (live, lost) => {
      for (const feature of live) this.keepNewer(feature, false);
      for (const feature of lost) this.keepNewer(feature, true);
      for (const { id } of [...live, ...lost]) current.add(id);
      for (const mmsi of this.ships.keys()) if (!current.has(mmsi)) this.ships.delete(mmsi);
      this.revision++;
    };
  }

  private keepNewer({ id, geometry, properties }: TrackFeature, lost: boolean): void {
    if ((this.ships.get(id)?.version ?? 0) > properties.version) return;
    // One shape for all, whatever the feature leaves out, keeps the drawing loop quick.
    const { version, kind, lastSeen, shipName, shipType, speedOverGround, courseOverGround, heading } =
      properties;
    this.ships.set(id, {
      mmsi: id,
      version,
      kind,
      lastSeen,
      shipName,
      shipType,
      speedOverGround,
      courseOverGround,
      heading,
      coordinates: geometry?.coordinates,
      group: classify(properties).group,
      lost,
    });
    this.revision++;
  }
}
