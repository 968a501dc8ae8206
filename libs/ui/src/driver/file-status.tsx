import type { SignatureStatus } from '@trimodal/tachograph';
import type { VNode } from 'preact';
import { Badge } from '../parts/facts';

const TONES = { valid: 'good', invalid: 'bad', unchecked: undefined } as const;

export function SignatureBadge({ status }: { status: SignatureStatus }): VNode {
  return <Badge tone={TONES[status]}>{status}</Badge>;
}

/** A damaged file may have fifty, of which the first few tell the story. */
export function FileWarnings({ warnings }: { warnings: readonly string[] }): VNode[] {
  return firstWarnings(warnings).map((warning) => (
    <p key={warning} class="footnote file-warning">
      {warning}
    </p>
  ));
}

export function firstWarnings(warnings: readonly string[]): readonly string[] {
  return warnings.length <= 4 ? warnings : [...warnings.slice(0, 3), `and ${warnings.length - 3} more`];
}
