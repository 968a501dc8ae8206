import type { Resource } from '@trimodal/ui/page';
import { useEffect } from 'preact/hooks';

const PAUSE_MS = 3000;

/**
 * Loads again by itself after a failure, and while `waiting`. What is shown is otherwise left alone, as each new
 * load of the fleet has every driver checked again.
 */
export function useReload({ data, error, reload }: Resource<unknown>, waiting = false): void {
  useEffect(() => {
    if (!error && !waiting) return;
    const timer = setTimeout(reload, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [data, error, waiting]);
}
