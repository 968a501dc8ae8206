import type { Outcome, RejectionReason } from '@trimodal/ais';

/** What a decoder made of its lines. */
export class Tally {
  messages = 0;
  private lines = 0;
  private ignored = 0;
  private readonly reasons = new Map<RejectionReason, number>();

  add({ lines, ignored, rejections }: Outcome): void {
    this.lines += lines;
    this.ignored += ignored;
    for (const { reason } of rejections) this.reasons.set(reason, (this.reasons.get(reason) ?? 0) + 1);
  }

  summary(): string {
    const reasons = [...this.reasons].sort(([, a], [, b]) => b - a);
    const rejected = reasons.reduce((sum, [, count]) => sum + count, 0);
    const why = rejected > 0 ? ` (${reasons.map(([reason, count]) => `${count} ${reason}`).join(', ')})` : '';
    const outcomes = `${counted(this.messages, 'message')}, ${this.ignored} ignored, ${rejected} rejected`;
    return `${counted(this.lines, 'line')}: ${outcomes}${why}`;
  }
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
