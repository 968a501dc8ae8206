import type { Infringement, Severity } from '@trimodal/plans';
import type { Clock } from '@trimodal/plans/calendar';
import type { ComponentChildren, VNode } from 'preact';
import { type Mark, marksOf } from './lay-out';
import { RULE_NAMES, SEVERITY_NAMES } from './words';

interface Props {
  infringements: readonly Infringement[];
  clock: Clock;
  /** What follows each explanation. */
  below?: (mark: Mark) => ComponentChildren;
}

export function InfringementList({ infringements, clock, below }: Props): VNode {
  return (
    <ol class="infringements">
      {marksOf(infringements).map((mark) => {
        const { rule, severity, from, explanation, article } = mark.infringement;
        return (
          <li key={mark.number}>
            <b class="mark-number">{mark.number}</b>
            <div>
              <p class="infringement-head">
                <strong>{RULE_NAMES[rule]}</strong>
                {severity && <Grade severity={severity}>{SEVERITY_NAMES[severity]}</Grade>}
                <span>
                  {clock.date(from)} · {article}
                </span>
              </p>
              <p>{explanation}</p>
              {below?.(mark)}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

type Graded = Pick<Infringement, 'rule' | 'severity'>;

/** Who broke which rule, in the room of a table's cell: each rule once, in the colour of its worst breach. */
export function BrokenRules({ infringements }: { infringements: readonly Graded[] }): VNode {
  if (infringements.length === 0) return <span class="muted">None</span>;
  const worstFirst = [...infringements].sort((a, b) => gravityOf(b) - gravityOf(a));
  return (
    <span class="broken-rules">
      {[...new Set(worstFirst.map(({ rule }) => rule))].map((rule) => {
        const breaches = worstFirst.filter((other) => other.rule === rule);
        return (
          <Grade key={rule} severity={breaches[0].severity}>
            {RULE_NAMES[rule]}
            {breaches.length > 1 && ` ×${breaches.length}`}
          </Grade>
        );
      })}
    </span>
  );
}

/** From 0, where the law gives no grade, to 4. */
export function gravityOf({ severity }: Graded): number {
  return Object.keys(SEVERITY_NAMES).indexOf(severity ?? '') + 1;
}

function Grade({ severity, children }: { severity: Severity | null; children: ComponentChildren }): VNode {
  return (
    <span
      class={`badge grade ${severity ?? ''}`}
      title={severity ? SEVERITY_NAMES[severity] : 'The law gives no grade'}
    >
      {children}
    </span>
  );
}
