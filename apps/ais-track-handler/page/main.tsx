import { Empty, Loading } from '@trimodal/ui';
import type { Track } from '@trimodal/events';
import { Copyable, Failure, mountPage, useApi, useRoute } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type PathFeature, trackFeature } from '../src/api/geojson';
import { Legend } from './legend';
import { SeaMap } from './map/sea-map';
import { Search } from './search';
import { ShipDetails } from './ship-details';
import { useFleet } from './use-fleet';
import type { Group } from './vocabulary';
import './sea.css';

function SeaPage(): VNode {
  const { ship } = useRoute();
  const [hidden, setHidden] = useState<ReadonlySet<Group>>(new Set());
  const [withLost, setWithLost] = useState(false);
  const live = useFleet(withLost);
  const { fleet, listing } = live;

  const chosen = ship ? Number(ship) : undefined;
  const trackPath = chosen === undefined ? null : `/api/ais/tracks/${chosen}`;
  const track = useApi<Track>(trackPath, { refreshMs: 2000 });
  const path = useApi<PathFeature>(track.data ? `${trackPath}/path?limit=5000` : null, { refreshMs: 5000 });
  const feature = track.data && trackFeature(track.data);
  useEffect(() => {
    if (feature && listing.data !== undefined) fleet.includeLost(feature);
  }, [track.data, listing.data]);

  return (
    <div class="sea">
      <h1 class="visually-hidden">Ships</h1>
      <div class="panel">
        <Search fleet={fleet} />
        <Failure of={listing} />
        {chosen !== undefined && <ShipDetails track={track} path={path} />}
      </div>
      <SeaMap
        fleet={fleet}
        hidden={hidden}
        chosen={chosen}
        position={feature?.geometry?.coordinates}
        path={path.data?.geometry}
      />
      {fleet.ships.size > 0 ? (
        <Legend {...live} hidden={hidden} onHide={setHidden} withLost={withLost} onWithLost={setWithLost} />
      ) : (
        !listing.error && (
          <div class="card curtain">{listing.data === undefined ? <Loading /> : <NoShips />}</div>
        )
      )}
    </div>
  );
}

function NoShips(): VNode {
  return (
    <Empty title="No ship has been heard yet">
      <p>In Trimodal’s folder, feed the example log or one of your own:</p>
      <Copyable text="bin/trimodal.js ais feed examples/ships.nmea" />
      <p>Or follow a receiver:</p>
      <Copyable text="bin/trimodal.js ais feed tcp://HOST:PORT" />
    </Empty>
  );
}

mountPage(<SeaPage />);
