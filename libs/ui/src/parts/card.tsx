import type { ComponentChildren, VNode } from 'preact';

export interface CardProps {
  title: string;
  /** Controls or a remark, beside the title. */
  aside?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

/** A titled region of a page. */
export function Card({ title, aside, class: extra = '', children }: CardProps): VNode {
  return (
    <section class={`card ${extra}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside && <div class="row">{aside}</div>}
      </header>
      {children}
    </section>
  );
}
