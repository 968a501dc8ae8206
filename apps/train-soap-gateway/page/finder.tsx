import { formatCount, searchable } from '@trimodal/ui';
import { Failure, linkTo, useApi } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Station, StatusPage } from '../src/board/pages';
import { nameOf } from './rail-api';
import { useCurrentInView } from './use-current-in-view';

const LISTED_STATIONS = 300;

/** Lists the stations, and finds a station or a train. */
export function Finder({ stations, current }: { stations: Station[]; current: string }): VNode {
  const [typed, setTyped] = useState('');
  const search = typed.trim();
  const trains = useApi<StatusPage>(
    search ? `/api/trains?${new URLSearchParams({ search, limit: '20' })}` : null,
  );
  const foundTrains = trains.data?.items ?? [];
  const found = stations.filter((each) =>
    searchable(`${nameOf(each)} ${each.stationCode}`).includes(searchable(search)),
  );
  const list = useCurrentInView<HTMLDivElement>([current, search === '']);
  const clear = (): void => setTyped('');

  return (
    <nav class={`card finder ${search ? 'searching' : ''}`} aria-label="Stations and trains">
      <form
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          event.currentTarget.parentElement!.querySelector('a')?.click();
        }}
      >
        <input
          type="search"
          aria-label="Station or train"
          placeholder="Station or train"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </form>
      <div class="choices" ref={list}>
        {found.length > 0 && <h2>Stations</h2>}
        {found.slice(0, LISTED_STATIONS).map((station) => (
          <a
            key={station.stationCode}
            href={linkTo({ station: station.stationCode })}
            aria-current={station.stationCode === current}
            onClick={clear}
          >
            <span>{nameOf(station)}</span>
            {station.stationName && <small>{station.stationCode}</small>}
          </a>
        ))}
        {found.length > LISTED_STATIONS && (
          <p>Search for the other {formatCount(found.length - LISTED_STATIONS)}.</p>
        )}
        {foundTrains.length > 0 && <h2>Trains</h2>}
        {foundTrains.map((status) => (
          <a
            key={`train ${status.trainNumber}`}
            href={linkTo({ station: status.stationCode, train: status.trainNumber })}
            onClick={clear}
          >
            <span>{status.trainNumber}</span>
            <small>{nameOf(status)}</small>
          </a>
        ))}
        {trains.data?.next && <p>More trains match.</p>}
        {trains.data && found.length + foundTrains.length === 0 && <p>Nothing matches.</p>}
        <Failure of={trains} />
      </div>
    </nav>
  );
}
