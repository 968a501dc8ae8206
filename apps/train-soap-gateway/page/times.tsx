import { Badge, formatCount, type Tone } from '@trimodal/ui';
import type { VNode } from 'preact';

const CLOCK = new Intl.DateTimeFormat('en-GB', { timeStyle: 'short' });
const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'full' });

export const TIME_ZONE = CLOCK.resolvedOptions().timeZone;

export function formatClock(instant: string): string {
  return CLOCK.format(new Date(instant));
}

export function formatDay(instant: string): string {
  return DAY.format(new Date(instant));
}

/** Many railways count a train as punctual until it is six minutes late. */
export function delayTone(minutes?: number): Tone | undefined {
  if (minutes === undefined) return undefined;
  return minutes < 1 ? 'good' : minutes < 6 ? 'warn' : 'bad';
}

/** Nothing where no scheduled time was given. */
export function Delay({ minutes }: { minutes?: number }): VNode | null {
  if (minutes === undefined) return null;
  const text = minutes === 0 ? 'On time' : `${minutes > 0 ? '+' : '−'}${formatCount(Math.abs(minutes))} min`;
  return <Badge tone={delayTone(minutes)}>{text}</Badge>;
}
