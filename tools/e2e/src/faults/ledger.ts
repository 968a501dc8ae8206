import { setTimeout as sleep } from 'node:timers/promises';

/** After `failed` the input is certainly not stored. After `unknown` it may be. */
export type Outcome = 'acknowledged' | 'failed' | 'unknown';

export interface Input {
  id: string;
  /** One attempt. It may throw, as a broken connection does. */
  send(): Promise<Outcome>;
}

const RETRY_MS = 250;
const GIVE_UP_MS = 150_000;

/** Every attempt at every input. */
export class Ledger {
  private readonly attempts = new Map<string, Outcome[]>();

  get inputs(): number {
    return this.attempts.size;
  }

  count(outcome: Outcome): number {
    return [...this.attempts.values()].flat().filter((each) => each === outcome).length;
  }

  /** How often an input may have been stored. */
  mostCopies(id: string): number {
    return this.attempts.get(id)?.filter((outcome) => outcome !== 'failed').length ?? 0;
  }

  /** Retries as a real caller would: until the input is acknowledged, and never after that. */
  async deliver(input: Input): Promise<void> {
    const outcomes: Outcome[] = [];
    this.attempts.set(input.id, outcomes);
    for (const giveUpAt = Date.now() + GIVE_UP_MS; Date.now() < giveUpAt; await sleep(RETRY_MS)) {
      outcomes.push(await input.send().catch(outcomeOfError));
      if (outcomes.at(-1) === 'acknowledged') return;
    }
    throw new Error(`${input.id} was not acknowledged in ${outcomes.length} attempts`);
  }
}

function outcomeOfError({ cause }: Error): Outcome {
  return (cause as NodeJS.ErrnoException | undefined)?.code === 'ECONNREFUSED' ? 'failed' : 'unknown';
}
