import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Card } from '../parts/card';
import { Notice } from '../parts/notices';
import { setKey } from './api-key';

export function KeyForm({ wrong }: { wrong: boolean }): VNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  return (
    <Card title="This hub asks for a key" class="key-form">
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          setKey(input.current!.value.trim());
        }}
      >
        {wrong && <Notice tone="bad">That key is not known.</Notice>}
        <label>
          API key
          <input
            ref={input}
            type="password"
            autocomplete="current-password"
            pattern="\s*[!-~]+\s*"
            title="A key has no spaces or accents."
            required
          />
        </label>
        <button class="primary">Open</button>
        <p class="muted">
          The hub’s operator makes one with <code>trimodal keys create</code>. It is kept until this tab
          closes.
        </p>
      </form>
    </Card>
  );
}
