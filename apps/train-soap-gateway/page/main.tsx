import { Card, Empty } from '@trimodal/ui';
import { Copyable, Loaded, mountPage, useLoad, useRoute } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Station } from '../src/board/pages';
import { Board } from './board';
import { Finder } from './finder';
import { Journey } from './journey';
import { LIVE, loadStations } from './rail-api';
import { SoapCard } from './soap-card';
import './rail.css';

/** New stations are rare, once there are any. */
const STATIONS_REFRESH_MS = 20_000;

function RailPage(): VNode {
  const [anyKnown, setAnyKnown] = useState(false);
  const stations = useLoad('stations', loadStations, anyKnown ? { refreshMs: STATIONS_REFRESH_MS } : LIVE);
  useEffect(() => setAnyKnown(Boolean(stations.data?.length)), [stations.data]);
  return (
    <div class="page">
      <h1 class="visually-hidden">Trains and stations</h1>
      <Loaded from={stations}>{(all) => (all.length > 0 ? <Network stations={all} /> : <NoTrains />)}</Loaded>
      <SoapCard />
    </div>
  );
}

function Network({ stations }: { stations: Station[] }): VNode {
  const route = useRoute();
  // Chosen once, so that the board does not follow the trains around.
  const [latest] = useState(() => stations.reduce((a, b) => (b.lastMovementAt > a.lastMovementAt ? b : a)));
  const [firstTrain, setFirstTrain] = useState<string>();
  const station = route.station ?? latest.stationCode;
  const train = route.train ?? firstTrain;
  return (
    <div class={`network ${route.train ? 'train-chosen' : ''}`}>
      <Finder stations={stations} current={station} />
      <Board
        key={station}
        code={station}
        name={stations.find(({ stationCode }) => stationCode === station)?.stationName}
        train={train}
        onFirstTrain={setFirstTrain}
      />
      {train && <Journey train={train} station={station} at={route.at} chosen={Boolean(route.train)} />}
    </div>
  );
}

function NoTrains(): VNode {
  return (
    <Card title="Station board">
      <Empty title="No train has been reported yet">
        <p>Send the request below or, in Trimodal’s folder, the example timetable:</p>
        <Copyable text="bin/trimodal.js rail send examples/trains.csv" />
      </Empty>
    </Card>
  );
}

mountPage(<RailPage />);
