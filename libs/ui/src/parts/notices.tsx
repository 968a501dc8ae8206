import type { ComponentChildren, VNode } from 'preact';
import type { Tone } from './facts';

export function Loading({ children = 'Loading…' }: { children?: ComponentChildren }): VNode {
  return (
    <p class="loading" role="status">
      {children}
    </p>
  );
}

/** Stands where data would be. Its children say how to get some in. */
export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <h3>{title}</h3>
      {children}
    </div>
  );
}

export function Notice({ tone, children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return (
    <div class={`notice ${tone ?? ''}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  );
}
