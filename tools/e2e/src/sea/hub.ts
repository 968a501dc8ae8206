// What the tests of ais-track-handler share.
import type { Track } from '@trimodal/events';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { eventually } from '../kit/eventually';
import type { RunningApp } from '../kit/running-app';
import type { Sandbox } from '../kit/sandbox';

/** Waits until all that the input topic holds is stored. */
export async function stored(box: Sandbox): Promise<void> {
  const extents = await box.kafka.offsets.extents(box.config.topics.nmea.name);
  const end = extents.reduce((sum, extent) => sum + extent.end, 0);
  await eventually(async () => {
    const [row] = await box.sql<{ sum: string }>('SELECT sum(next_offset) FROM sea.consumer_positions');
    if (Number(row.sum) < end) throw new Error(`${Number(row.sum)} of ${end} records are stored`);
  });
}

/** Waits until it is also published. */
export async function drained(box: Sandbox): Promise<void> {
  await stored(box);
  await eventually(async () => {
    if ((await box.sql('SELECT id FROM sea.outbox')).length > 0) throw new Error('The outbox is not empty');
  });
}

/** Every item of a paged route. `path` must have a query. */
export async function allPages<Item>(app: RunningApp, path: string): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await app.json<{ items: Item[]; next?: string }>(cursor ? `${path}&cursor=${cursor}` : path);
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

/** Opens the live stream. `events` grows until `close`. */
export async function follow(app: RunningApp, query = ''): Promise<{ events: Track[]; close: () => void }> {
  const stopper = new AbortController();
  const response = await app.fetch(`/api/ais/stream${query}`, { signal: stopper.signal });
  const events: Track[] = [];
  response
    .body!.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .pipeTo(new WritableStream({ write: ({ data }) => void events.push(JSON.parse(data) as Track) }))
    .catch(() => undefined);
  return { events, close: () => stopper.abort() };
}
