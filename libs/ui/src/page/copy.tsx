import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';

/** A command or a request, with a button that copies it. */
export function Copyable({ text }: { text: string }): VNode {
  const [copied, setCopied] = useState<string>();
  const code = useRef<HTMLPreElement>(null);
  const copy = async (): Promise<void> => {
    // Over plain HTTP a page has no clipboard, and the selection leaves the user one key to press.
    getSelection()?.selectAllChildren(code.current!);
    if (!isSecureContext) return;
    await navigator.clipboard.writeText(text);
    setCopied(text);
  };
  return (
    <div class="copyable">
      <pre ref={code}>{text}</pre>
      <button onClick={() => void copy()} onBlur={() => setCopied(undefined)}>
        {copied === text ? 'Copied' : isSecureContext ? 'Copy' : 'Select'}
      </button>
    </div>
  );
}
