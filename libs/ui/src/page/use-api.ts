import { useEffect, useState } from 'preact/hooks';
import { fetchJson } from './api';

/** Loading while it has neither `data` nor `error`. It has both when a refresh has failed. */
export interface Resource<T> {
  data?: T;
  error?: Error;
  /** Loads again, and keeps the data meanwhile. */
  reload: () => void;
}

export interface LoadOptions {
  /** The pause between one answer and the next request. A hidden tab asks for nothing. */
  refreshMs?: number;
}

/** Runs `load` whenever `id` changes, and not at all while that is null. */
export function useLoad<T>(
  id: string | null,
  load: (signal: AbortSignal) => Promise<T>,
  { refreshMs }: LoadOptions = {},
): Resource<T> {
  const [held, hold] = useState<{ id?: string; data?: T; error?: Error }>({});
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    if (id === null) return;
    const controller = new AbortController();
    const { signal } = controller;
    const run = async (): Promise<void> => {
      if (signal.aborted) return;
      try {
        const data = await load(signal);
        if (!signal.aborted) hold({ id, data });
      } catch (error) {
        if (!signal.aborted) hold((old) => ({ ...(old.id === id && old), id, error: error as Error }));
      }
      // Animation frames wait until the tab is shown.
      if (refreshMs) setTimeout(() => requestAnimationFrame(() => void run()), refreshMs);
    };
    void run();
    return () => controller.abort();
  }, [id, attempt, refreshMs]);

  return { ...(held.id === id && held), reload: () => setAttempt((count) => count + 1) };
}

export interface Action {
  run: () => void;
  busy: boolean;
  error?: Error;
}

/** What a button does, and how it is going. */
export function useAction(action: () => Promise<unknown>): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });
  const run = (): void => {
    setState({ busy: true });
    action().then(
      () => setState({ busy: false }),
      (error: Error) => setState({ busy: false, error }),
    );
  };
  return { ...state, run };
}

/** The JSON at a path of the app's API, by GET, or by POST where there is `json` to send. */
export function useApi<T>(path: string | null, options: LoadOptions & { json?: unknown } = {}): Resource<T> {
  const { json } = options;
  return useLoad(
    path && JSON.stringify([path, json]),
    (signal) => fetchJson<T>(path!, { json, signal }),
    options,
  );
}
