import type { Clock } from '@trimodal/plans/calendar';
import { DAY_MS, spanOf } from '@trimodal/processing/time';
import { Badge, plural } from '@trimodal/ui';
import type { VNode } from 'preact';
import type { Downloads, Driver } from '../src/fleet/responses';

const DUE_SOON_DAYS = 7;
/** A new card must be applied for 15 working days before the old one expires. */
export const EXPIRING_DAYS = 60;

function daysUntil(at: string): number {
  return (Date.parse(at) - Date.now()) / DAY_MS;
}

export function isOverdue({ nextDownloadDueAt }: Downloads): boolean {
  return nextDownloadDueAt !== null && daysUntil(nextDownloadDueAt) < 0;
}

export function isExpiring({ cardExpiresAt }: Driver): boolean {
  return cardExpiresAt != null && daysUntil(cardExpiresAt) < EXPIRING_DAYS;
}

export function NextDownload({
  of: { nextDownloadDueAt: at },
  clock,
}: {
  of: Downloads;
  clock: Clock;
}): VNode {
  if (at === null) return <Badge tone="warn">Never downloaded</Badge>;
  const days = daysUntil(at);
  if (days > DUE_SOON_DAYS) return <>{clock.date(at)}</>;
  const whole = plural(Math.ceil(Math.abs(days)), 'day');
  return (
    <span title={clock.date(at)}>
      {days < 0 ? <Badge tone="bad">{whole} overdue</Badge> : <Badge tone="warn">Within {whole}</Badge>}
    </span>
  );
}

export function CardExpiry({ driver, clock }: { driver: Driver; clock: Clock }): VNode | null {
  const at = driver.cardExpiresAt;
  if (!at) return null;
  if (daysUntil(at) < 0) return <Badge tone="bad">Expired {clock.date(at)}</Badge>;
  return isExpiring(driver) ? <Badge tone="warn">{clock.date(at)}</Badge> : <>{clock.date(at)}</>;
}

export function gapsInWords({ gaps }: Downloads, clock: Clock): string {
  return gaps.map((gap) => clock.dates(spanOf(gap))).join(', ');
}
