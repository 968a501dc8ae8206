import { useEffect, useRef, useState } from 'preact/hooks';
import { batchesOf, importBatch, type Outcome } from './import-batch';

export interface ImportState extends Outcome {
  /** In files as they were dropped, where an archive is one. */
  total: number;
  done: number;
  /** The part of the batch on its way that is imported, in such files. */
  partly: number;
}

export interface Importer {
  /** Nothing before the first drop. */
  state?: ImportState;
  /** Files that are dropped during an import wait their turn. */
  add: (files: File[]) => void;
  clear: () => void;
}

const FRESH: ImportState = { total: 0, done: 0, partly: 0, files: [], refused: [] };

export function isRunning(state?: ImportState): boolean {
  return state !== undefined && state.done < state.total;
}

export function useImport(tenant: string, onImported: () => void): Importer {
  const [state, setState] = useState<ImportState>();
  const queue = useRef(Promise.resolve());
  const running = isRunning(state);

  useEffect(() => {
    if (!running) return;
    const askFirst = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [running]);

  const importAll = async (files: File[]): Promise<void> => {
    for (const batch of batchesOf(files)) {
      const outcome = await importBatch(tenant, batch, (share) =>
        setState((old) => old && { ...old, partly: share * batch.length }),
      );
      setState((old = FRESH) => ({
        total: old.total,
        done: old.done + batch.length,
        partly: 0,
        files: [...old.files, ...outcome.files],
        refused: [...old.refused, ...outcome.refused],
      }));
    }
    onImported();
  };

  const add = (files: File[]): void => {
    if (files.length === 0) return;
    setState((old) =>
      old && isRunning(old) ? { ...old, total: old.total + files.length } : { ...FRESH, total: files.length },
    );
    queue.current = queue.current.then(() => importAll(files));
  };
  return { state, add, clear: () => setState(undefined) };
}
