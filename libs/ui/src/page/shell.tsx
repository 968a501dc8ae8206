import '@fontsource-variable/inter/wght.css';
import '../styles/theme.css';
import '../styles/base.css';
import '../styles/parts.css';
import './shell.css';
import { type ComponentChildren, render, type VNode } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { Notice } from '../parts/notices';
import { setKey, useKeyState } from './api-key';
import { KeyForm } from './key-form';
import logo from './logo.svg';
import { PAGES, pageUrl, type Section, site } from './site';

/** A page's whole `main`. */
export function mountPage(page: VNode): void {
  document.title = `${PAGES[site.section].label} · Trimodal`;
  document.querySelector<HTMLLinkElement>('link[rel=icon]')!.href = logo;
  render(<Shell>{page}</Shell>, document.body.appendChild(document.createElement('div')));
}

function Shell({ children }: { children: ComponentChildren }): VNode {
  const { key, refused } = useKeyState();
  const [crash] = useErrorBoundary(reportError) as [Error | undefined, unknown];
  return (
    <div class="shell">
      <header class="masthead no-print">
        <span class="brand">
          <img src={logo} alt="" width={28} height={28} />
          <span>Trimodal</span>
        </span>
        <nav aria-label="Pages">
          {(Object.keys(PAGES) as Section[]).map((section) => (
            <PageLink key={section} section={section} />
          ))}
        </nav>
        <a href="docs" class="wide-only">
          API
        </a>
        {key !== null && !refused && <button onClick={() => setKey(null)}>Forget key</button>}
      </header>
      {/* Another key starts afresh, so nothing that the last one could see stays on the screen. */}
      <main key={key}>
        {refused ? (
          <KeyForm wrong={key !== null} />
        ) : crash ? (
          <Notice tone="bad">This page has failed: {crash.message}</Notice>
        ) : (
          children
        )}
      </main>
    </div>
  );
}

function PageLink({ section }: { section: Section }): VNode | null {
  const href = pageUrl(section);
  if (!href) return null;
  return (
    <a href={href} aria-current={section === site.section ? 'page' : undefined}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={PAGES[section].icon} />
      </svg>
      {PAGES[section].label}
    </a>
  );
}
