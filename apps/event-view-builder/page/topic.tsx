import { Card, Empty, formatBytes, formatCount, plural, Stat } from '@trimodal/ui';
import { Copyable, linkTo, Loaded, useLoad, useRoute } from '@trimodal/ui/page';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { HourChart } from './hour-chart';
import { HourTable } from './hour-table';
import { formatHour, type Hour, loadPeriod } from './hours';

const LENGTHS = { '24 hours': 24, '7 days': 7 * 24, '30 days': 30 * 24 };

export interface TopicProps {
  topic: string;
  lag: number;
  flushedAt?: string;
  /** More figures. */
  children: ComponentChildren;
}

export function Topic({ topic, lag, flushedAt, children }: TopicProps): VNode {
  const route = useRoute();
  const { until } = route;
  const [label, length] =
    Object.entries(LENGTHS).find(([, each]) => String(each) === route.hours) ?? Object.entries(LENGTHS)[0];
  // Listing S3 costs, and only a flush changes it. The timer is for the flushes of other replicas.
  const period = useLoad(`${length} ${until}`, (signal) => loadPeriod(topic, { length, until }, signal), {
    refreshMs: 60_000,
  });
  const seen = useRef(flushedAt);
  useEffect(() => {
    if (seen.current !== flushedAt) period.reload();
    seen.current = flushedAt;
  }, [flushedAt]);

  const { hours = [], earlier } = period.data ?? {};
  const filled = hours.filter(({ events, dropped }) => events + dropped > 0);
  const sum = (field: Exclude<keyof Hour, 'hour'>): number =>
    filled.reduce((total, hour) => total + hour[field], 0);
  const controls = (
    <div class="row no-print">
      {earlier && <a href={linkTo({ ...route, until: earlier })}>Earlier</a>}
      {until && <a href={linkTo({ ...route, until: undefined })}>Latest</a>}
      <div class="tabs">
        {Object.entries(LENGTHS).map(([text, each]) => (
          <a key={each} href={linkTo({ ...route, hours: String(each) })} aria-current={each === length}>
            {text}
          </a>
        ))}
      </div>
    </div>
  );

  return (
    <>
      <div class="stats">
        <Stat
          label="Archived"
          value={period.data ? formatCount(sum('events')) : '–'}
          note={`events in ${label}${sum('bytes') ? `, ${formatBytes(sum('bytes'))}` : ''}`}
        />
        <Stat
          label="Dropped"
          value={period.data ? formatCount(sum('dropped')) : '–'}
          tone={sum('dropped') > 0 ? 'warn' : undefined}
          note={`records in ${label}`}
        />
        {children}
      </div>
      <Card title="Events per hour" aside={controls}>
        <Loaded from={period}>
          {() =>
            filled.length > 0 ? (
              <HourChart
                hours={earlier ? hours : hours.slice(Math.min(hours.indexOf(filled[0]), length - 24))}
              />
            ) : earlier || until ? (
              <Empty title={`Nothing in these ${label}`}>
                {earlier && (
                  <p>
                    The last hour before them is{' '}
                    <a href={linkTo({ ...route, until: earlier })}>{formatHour(earlier)} UTC</a>.
                  </p>
                )}
              </Empty>
            ) : (
              <NothingArchived topic={topic} lag={lag} />
            )
          }
        </Loaded>
      </Card>
      {filled.length > 0 && <HourTable topic={topic} hours={filled.toReversed()} />}
    </>
  );
}

function NothingArchived({ topic, lag }: Pick<TopicProps, 'topic' | 'lag'>): VNode {
  return (
    <Empty title="Nothing has been archived yet">
      {lag > 0 ? (
        <p>The next flush will bring {plural(lag, 'record')}. Press “Flush now” to have it at once.</p>
      ) : (
        <>
          <p>
            Events on <code>{topic}</code> appear here after the next flush. To send some train events, run
            this in Trimodal’s folder:
          </p>
          <Copyable text="bin/trimodal.js rail send examples/trains.csv" />
        </>
      )}
    </Empty>
  );
}
