import { useSyncExternalStore } from 'preact/compat';
import { useMemo } from 'preact/hooks';

/** The value of a custom property, such as `accent`. */
export type Colours = (name: string) => string;

const dark = matchMedia('screen and (prefers-color-scheme: dark)');

function subscribe(listener: () => void): () => void {
  dark.addEventListener('change', listener);
  return () => dark.removeEventListener('change', listener);
}

/** The theme's colours, for a canvas, which style sheets do not reach. It is another function in another theme. */
export function useColours(): Colours {
  const isDark = useSyncExternalStore(subscribe, () => dark.matches);
  return useMemo(() => {
    const style = getComputedStyle(document.documentElement);
    return (name) => style.getPropertyValue(`--${name}`);
  }, [isDark]);
}
