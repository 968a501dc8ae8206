import { HOUR_MS } from '@trimodal/processing/time';
import { Card, Empty } from '@trimodal/ui';
import { linkTo, Loaded, useApi } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { StatusPage } from '../src/board/pages';
import { LIVE, nameOf } from './rail-api';
import { type Stop, stopsOfRun } from './stops';
import { Delay, delayTone, formatClock, formatDay } from './times';
import { useCurrentInView } from './use-current-in-view';

const LONGEST_RUN_MS = 36 * HOUR_MS;

export interface JourneyProps {
  train: string;
  /** The one on the board. */
  station: string;
  /** A time during the run to show. Without one, it is the latest run. */
  at?: string;
  /** By the user, so it is brought into view. */
  chosen: boolean;
}

export function Journey(props: JourneyProps): VNode {
  const { train, at, chosen } = props;
  const untilMs = Date.parse(at ?? '') + LONGEST_RUN_MS;
  const query = new URLSearchParams({ limit: '500', ...(untilMs ? { cursor: `${untilMs}_0` } : {}) });
  const journey = useApi<StatusPage>(`/api/trains/${encodeURIComponent(train)}/journey?${query}`, LIVE);
  const stops = stopsOfRun(journey.data?.items ?? [], at);
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => void (chosen && frame.current?.scrollIntoView({ block: 'nearest' })), [train, chosen]);

  return (
    <div class="journey" ref={frame}>
      <Card title={`Train ${train}`} aside={<Delay minutes={stops.at(-1)?.at(-1)?.delayMinutes} />}>
        <Loaded from={journey}>
          {() =>
            stops.length > 0 ? (
              <Line {...props} stops={stops} />
            ) : (
              <Empty title="This train has not been reported" />
            )
          }
        </Loaded>
      </Card>
    </div>
  );
}

function Line({ stops, train, station, at }: JourneyProps & { stops: Stop[] }): VNode {
  const latest = stops.at(-1)!.at(-1)!;
  const list = useCurrentInView<HTMLOListElement>([train, station]);

  return (
    <>
      <p class="muted">
        {latest.status === 'ARRIVED' ? 'Arrived at' : 'Left'} {nameOf(latest)} at{' '}
        {formatClock(latest.actualTime)}
        <br />
        {formatDay(latest.actualTime)}
      </p>
      <ol class="line" ref={list}>
        {stops.map((stop, index) => {
          const last = stop.at(-1)!;
          return (
            <li key={index} class={delayTone(last.delayMinutes)} aria-current={last.stationCode === station}>
              <a href={linkTo({ station: last.stationCode, train, at })}>{nameOf(last)}</a>
              {stop.map(({ status, actualTime, scheduledTime, platform, delayMinutes }) => (
                <div key={status}>
                  <span class="muted">{status === 'ARRIVED' ? 'Arr' : 'Dep'}</span>
                  <span>{formatClock(actualTime)}</span>
                  <s class="muted">{Boolean(delayMinutes) && formatClock(scheduledTime!)}</s>
                  <span class="muted">{platform && `Pl. ${platform}`}</span>
                  <Delay minutes={delayMinutes} />
                </div>
              ))}
            </li>
          );
        })}
      </ol>
    </>
  );
}
