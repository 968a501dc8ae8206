import { Empty, Loading } from '@trimodal/ui';
import type { Track } from '@trimodal/events';
import { Copyable, Failure, mountPage, useApi, useRoute } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Coordinates, PathFeature } from '../src/api/geojson';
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
  const { longitude = null, latitude = null } = track.data ?? {};
  const position: Coordinates | undefined =
    longitude === null || latitude === null ? undefined : [longitude, latitude];

  return (
    <div class="sea">
      <h1 class="visually-hidden">Ships</h1>
      <div class="panel">
        <Search fleet={fleet} />
        <Failure of={listing} />
        {chosen !== undefined && <ShipDetails track={track} path={path} />}
      </div>
      <SeaMap fleet={fleet} hidden={hidden} chosen={chosen} position={position} path={path.data?.geometry} />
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
      <p>Feed the example log, or one of your own. The ships appear by themselves.</p>
      <Copyable text="npx trimodal ais feed examples/ships.nmea" />
      <p>Or follow a receiver:</p>
      <Copyable text="npx trimodal ais feed tcp://HOST:PORT" />
    </Empty>
  );
}

mountPage(<SeaPage />);
