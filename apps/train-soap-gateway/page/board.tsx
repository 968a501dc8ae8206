import type { TrainStatus } from '@trimodal/schemas/train-info.generated';
import { Badge, Card, Empty } from '@trimodal/ui';
import { linkTo, Loaded, useApi, useRoute } from '@trimodal/ui/page';
import { Fragment, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { StatusPage } from '../src/board/pages';
import { LIVE } from './rail-api';
import { Delay, formatClock, formatDay, TIME_ZONE } from './times';

const FILTERS = { All: undefined, Arrivals: 'ARRIVED', Departures: 'DEPARTED' } as const;

export interface BoardProps {
  code: string;
  name?: string;
  /** Its rows are marked. */
  train?: string;
  /** Told once, which train heads the board. */
  onFirstTrain: (train: string) => void;
}

export function Board({ code, name, train, onFirstTrain }: BoardProps): VNode {
  const route = useRoute();
  const [only, setOnly] = useState<TrainStatus['status']>();
  const query = new URLSearchParams({ limit: '60', ...(route.before && { cursor: route.before }) });
  const board = useApi<StatusPage>(`/api/stations/${encodeURIComponent(code)}/board?${query}`, LIVE);
  const first = board.data?.items[0]?.trainNumber;
  useEffect(() => void (first && onFirstTrain(first)), [first === undefined]);

  const filters = (
    <div class="tabs no-print">
      {Object.entries(FILTERS).map(([label, status]) => (
        <button key={label} aria-pressed={only === status} onClick={() => setOnly(status)}>
          {label}
        </button>
      ))}
    </div>
  );
  return (
    <Card title={name ?? code} class="board" aside={filters}>
      <Loaded from={board}>
        {({ items, next }) =>
          items.length === 0 ? (
            <Empty title="No train has been reported here" />
          ) : (
            <>
              <Movements items={items.filter(({ status }) => !only || status === only)} train={train} />
              <footer class="row spread muted">
                <span>
                  {!route.before && !board.error && <Badge tone="good">Live</Badge>} Times in {TIME_ZONE}
                </span>
                <span class="row no-print">
                  {route.before && <a href={linkTo({ ...route, before: undefined })}>Latest</a>}
                  {next && <a href={linkTo({ ...route, station: code, before: next })}>Earlier</a>}
                </span>
              </footer>
            </>
          )
        }
      </Loaded>
    </Card>
  );
}

function Movements({ items, train }: { items: TrainStatus[]; train?: string }): VNode {
  const { before } = useRoute();
  const withPlatforms = items.some(({ platform }) => platform);
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            <th>Time</th>
            <th class="wide-only">Planned</th>
            <th>Train</th>
            <th>Event</th>
            {withPlatforms && (
              <th>
                Pl<span class="wide-only">atform</span>
              </th>
            )}
            <th class="number">Delay</th>
          </tr>
        </thead>
        <tbody>
          {items.map(
            (
              { trainNumber, stationCode, status, actualTime, scheduledTime, platform, delayMinutes },
              index,
            ) => (
              <Fragment key={[trainNumber, status, scheduledTime, actualTime].join()}>
                {(index === 0 || formatDay(items[index - 1].actualTime) !== formatDay(actualTime)) && (
                  <tr class="day">
                    <td colSpan={withPlatforms ? 6 : 5}>{formatDay(actualTime)}</td>
                  </tr>
                )}
                <tr class={trainNumber === train ? 'marked' : ''}>
                  <td>
                    <strong>{formatClock(actualTime)}</strong>
                  </td>
                  <td class="wide-only muted">{scheduledTime && formatClock(scheduledTime)}</td>
                  <th scope="row">
                    <a href={linkTo({ station: stationCode, train: trainNumber, at: actualTime, before })}>
                      {trainNumber}
                    </a>
                  </th>
                  <td>{status === 'ARRIVED' ? 'Arrived' : 'Departed'}</td>
                  {withPlatforms && <td>{platform && <span class="platform">{platform}</span>}</td>}
                  <td class="number">
                    <Delay minutes={delayMinutes} />
                  </td>
                </tr>
              </Fragment>
            ),
          )}
        </tbody>
      </table>
    </div>
  );
}
