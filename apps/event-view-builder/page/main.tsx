import { Empty, formatAgo, formatCount, formatSpan, Notice, Stat } from '@trimodal/ui';
import { callApi, goTo, Loaded, mountPage, useAction, useApi, useRoute } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import type { ArchiveStatus } from '../src/views/views.controller';
import { Topic } from './topic';
import './views.css';

function ArchivePage(): VNode {
  const route = useRoute();
  const status = useApi<ArchiveStatus>('/api/views', { refreshMs: 3000 });
  const flush = useAction(() => callApi('/api/flush', { method: 'POST' }).then(status.reload));
  const topics = status.data?.topics ?? [];
  const chosen = topics.find(({ topic }) => topic === route.topic) ?? topics.at(0);

  return (
    <div class="page">
      <header class="row spread">
        <div>
          <h1>Archive</h1>
          <p class="muted">Events from Kafka, kept in S3 by the hour.</p>
        </div>
        {chosen && (
          <div class="row">
            <select
              aria-label="Topic"
              value={chosen.topic}
              onChange={(event) => goTo({ topic: event.currentTarget.value })}
            >
              {topics.map(({ topic }) => (
                <option key={topic} value={topic}>
                  {topic}
                </option>
              ))}
            </select>
            <button class="primary no-print" disabled={flush.busy} onClick={flush.run}>
              {flush.busy ? 'Flushing…' : 'Flush now'}
            </button>
          </div>
        )}
      </header>
      {flush.error && <Notice tone="bad">The flush failed. {flush.error.message}</Notice>}
      <Loaded from={status}>
        {(data) =>
          chosen ? (
            <Topic key={chosen.topic} {...chosen} flushedAt={data.lastFlush?.at}>
              <Stat label="Lag" value={formatCount(chosen.lag)} note="records not yet in S3" />
              <LastFlush {...data} />
            </Topic>
          ) : (
            <Empty title="There is no topic to show">
              <p>
                The setting <code>views.topics</code> names the archived topics. One that tenants share takes
                a key for all tenants.
              </p>
            </Empty>
          )
        }
      </Loaded>
    </div>
  );
}

function LastFlush({ lastFlush, flushIntervalSeconds }: ArchiveStatus): VNode {
  const ago = lastFlush && formatAgo(lastFlush.at, Date.now());
  if (lastFlush?.outcome === 'failure')
    return <Stat label="Last flush" tone="bad" value="Failed" note={`${ago}; the records wait in Kafka`} />;
  return (
    <Stat
      label="Last flush"
      value={ago ?? 'None yet'}
      note={`every ${formatSpan(flushIntervalSeconds * 1000)}`}
    />
  );
}

mountPage(<ArchivePage />);
