import { useSyncExternalStore } from 'preact/compat';

/** What a page shows is in its address, after the `#`, so that links, reloads and the Back button work. */
export type Route = Record<string, string | undefined>;

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

/** For an `href`. */
export function linkTo(route: Route): string {
  const given = Object.entries(route).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return `#${new URLSearchParams(given)}`;
}

export function goTo(route: Route): void {
  location.hash = linkTo(route);
}
