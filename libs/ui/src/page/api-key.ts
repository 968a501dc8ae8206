import { useSyncExternalStore } from 'preact/compat';

const STORAGE_NAME = 'trimodal.apiKey';

export interface KeyState {
  /** Kept until the tab closes. */
  key: string | null;
  /** The API has answered 401, to that key or to none. */
  refused: boolean;
}

let state: KeyState = { key: sessionStorage.getItem(STORAGE_NAME), refused: false };
const listeners = new Set<() => void>();

function change(next: KeyState): void {
  state = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function currentKey(): string | null {
  return state.key;
}

export function setKey(key: string | null): void {
  if (key === null) sessionStorage.removeItem(STORAGE_NAME);
  else sessionStorage.setItem(STORAGE_NAME, key);
  change({ key, refused: false });
}

/** A late answer to an earlier key says nothing of the present one. */
export function noteRefusal(key: string | null): void {
  if (key === state.key) change({ key, refused: true });
}

export function useKeyState(): KeyState {
  return useSyncExternalStore(subscribe, () => state);
}
