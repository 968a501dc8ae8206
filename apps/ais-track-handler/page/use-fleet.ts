import { callApi, fetchPages, type Resource, useLoad } from '@trimodal/ui/page';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { useEffect, useState } from 'preact/hooks';
import type { TrackFeature } from '../src/api/geojson';
import type { TrackFeatures } from '../src/api/pages';
import { Fleet } from './fleet';

/** The stream does not say which tracks were lost, so the list is read again. */
const RELIST_MS = 60_000;
const RECONNECT_MS = 2000;
/** Small enough that reading a page holds up no frame for long. */
const PAGE_SIZE = 5000;

export interface LiveFleet {
  fleet: Fleet;
  /** Whether it holds lost tracks. */
  listing: Resource<boolean>;
  connected: boolean;
}

/** Follows the hub's tracks, and renders again each second. Lost ones come if asked for, or if all are lost. */
export function useFleet(withLost: boolean): LiveFleet {
  const [fleet] = useState(() => new Fleet());
  const [connected, setConnected] = useState(false);
  const [shown, setShown] = useState(true);
  const [, setClock] = useState(0);

  const listing = useLoad(
    String(withLost),
    async (signal) => {
      const finish = fleet.beginListing();
      const live = await listTracks(false, signal);
      const lost = withLost || live.length === 0 ? await listTracks(true, signal) : [];
      finish(live, lost);
      return lost.length > 0;
    },
    { refreshMs: RELIST_MS },
  );

  useEffect(() => {
    const timer = setInterval(() => {
      setClock(Date.now());
      setShown(!document.hidden);
    }, 1000);
    return () => clearInterval(timer);
  }, []);

  // A browser has six connections for a host, and hidden tabs must not use them up.
  useEffect(() => {
    if (!shown) return;
    const controller = new AbortController();
    void follow(fleet, controller.signal, (isOpen) => {
      setConnected(isOpen);
      // The stream replays nothing.
      if (isOpen) listing.reload();
    });
    return () => controller.abort();
  }, [shown]);

  return { fleet, listing, connected };
}

async function listTracks(lost: boolean, signal: AbortSignal): Promise<TrackFeature[]> {
  const query = { format: 'geojson', lost: String(lost), limit: String(PAGE_SIZE) };
  const pages = await fetchPages<TrackFeatures>('/api/ais/tracks', query, signal);
  return pages.flatMap(({ features }) => features);
}

/** `EventSource` could not send the key. */
async function follow(fleet: Fleet, signal: AbortSignal, onChange: (isOpen: boolean) => void): Promise<void> {
  while (!signal.aborted) {
    try {
      const { body } = await callApi('/api/ais/stream?format=geojson', { signal });
      onChange(true);
      await body!
        .pipeThrough(new TextDecoderStream())
        .pipeThrough(new EventSourceParserStream())
        .pipeTo(new WritableStream({ write: ({ data }) => fleet.hear(JSON.parse(data) as TrackFeature) }));
    } catch {
      // However the stream ends, the page says that it is not live, and tries again.
    }
    if (!signal.aborted) onChange(false);
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}
