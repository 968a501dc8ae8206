import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** Scrolls a list to its `aria-current` item when `inputs` change. `scrollIntoView` would move the page too. */
export function useCurrentInView<List extends HTMLElement>(inputs: unknown[]): RefObject<List | null> {
  const ref = useRef<List>(null);
  useEffect(() => {
    const list = ref.current!;
    const top = list.querySelector<HTMLElement>('[aria-current=true]')?.offsetTop ?? 0;
    if (top < list.scrollTop || top > list.scrollTop + list.clientHeight * 0.9)
      list.scrollTop = top - list.clientHeight / 2;
  }, inputs);
  return ref;
}
