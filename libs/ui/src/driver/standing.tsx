import type { CompensationOwed, DrivingTimeLeft, MissingManualEntry, RecognisedRest } from '@trimodal/plans';
import type { Clock } from '@trimodal/plans/calendar';
import { spanOf } from '@trimodal/processing/time';
import type { ComponentChildren, VNode } from 'preact';
import { Card } from '../parts/card';
import { lengthInWords } from './words';

type Fact = [name: string, value: ComponentChildren];

function FactCard({
  title,
  facts,
  children,
}: {
  title: string;
  facts: Fact[];
  children?: ComponentChildren;
}): VNode {
  return (
    <Card title={title} class="fact-card">
      {children && <p class="muted">{children}</p>}
      <dl>
        {facts.map(([name, value], i) => (
          <div key={i}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

export function TimeLeft({ left, clock }: { left: DrivingTimeLeft; clock: Clock }): VNode {
  const facts: Fact[] = [
    ['Without stopping', lengthInWords(left.nowMinutes)],
    ['Until a break', lengthInWords(left.untilBreakMinutes)],
    ['That day', lengthInWords(left.dailyMinutes)],
    ['That week', lengthInWords(left.weeklyMinutes)],
    ['That fortnight', lengthInWords(left.fortnightMinutes)],
    ['10-hour days left', left.extensionsLeft],
    ['Reduced daily rests left', left.reducedDailyRestsLeft],
    ['Daily rest due by', clock.at(left.dailyRestDueAt)],
    ['Weekly rest due by', clock.at(left.weeklyRestDueAt)],
  ];
  return (
    <FactCard title="Driving time left" facts={facts}>
      As of {clock.at(left.asOf)}.
    </FactCard>
  );
}

export function Rests({ rests }: { rests: readonly RecognisedRest[] }): VNode {
  const kinds = (['daily', 'weekly'] as const).flatMap((type) =>
    rests.filter((rest) => rest.type === type).map(({ kind }) => `${kind} ${type}`),
  );
  const facts = [...new Set(kinds)].map((name): Fact => [
    name[0].toUpperCase() + name.slice(1),
    kinds.filter((other) => other === name).length,
  ]);
  return (
    <FactCard title="Rests" facts={facts}>
      {rests.length === 0 ? 'None is recorded.' : 'Each stands beside the day on which it begins.'}
    </FactCard>
  );
}

export function Compensation({ owed, clock }: { owed: readonly CompensationOwed[]; clock: Clock }): VNode {
  const facts = owed.map((debt): Fact => [
    `For the rest from ${clock.day(debt.from)}, due by ${clock.at(debt.dueBy)}`,
    lengthInWords(debt.minutes),
  ]);
  return (
    <FactCard title="Compensation owed" facts={facts}>
      {owed.length === 0 ? 'None.' : 'To be added, in one piece, to a rest of at least 9 h.'}
    </FactCard>
  );
}

export function MissingEntries({
  gaps,
  clock,
}: {
  gaps: readonly MissingManualEntry[];
  clock: Clock;
}): VNode {
  const facts = gaps.map((gap): Fact => [clock.times(spanOf(gap)), lengthInWords(gap.minutes)]);
  return (
    <FactCard title="Missing manual entries" facts={facts}>
      {gaps.length === 0 ? 'None.' : 'The card was out, and nothing was entered for this time.'}
    </FactCard>
  );
}
