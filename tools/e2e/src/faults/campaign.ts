import { setTimeout as sleep } from 'node:timers/promises';
import type { Services } from '@trimodal/cli/stack';
import { Audit, type Finding } from './audit';
import type { Fault } from './faults';
import { Hub, type HubOptions } from './hub';
import { Ledger } from './ledger';
import { INPUTS, type Mode, type Traffic } from './traffic';

/** The fault strikes after the first fifth of the input, and the last fifth waits until it is over. */
const [FAULT_BEGINS, FAULT_IS_OVER] = [INPUTS / 5, INPUTS - INPUTS / 5];
const [USUAL_PACE_MS, PACE_IN_FAULT_MS] = [15, 100];

export interface Verdict {
  inputs: number;
  /** Attempts that were not acknowledged, and were therefore repeated. */
  failed: number;
  unknown: number;
  repeats: number;
  findings: Finding[];
  /** Replicas that ended by themselves. */
  crashes: string[];
  /** From the end of the fault until all replicas are ready and all input is in the outputs. */
  recoverySeconds: number;
}

export interface CampaignOptions extends Omit<HubOptions, 'apps'> {
  modes: Mode[];
  seed: number;
  servers?: Services;
}

/** Rounds of the same input on one hub, each under a fault. The first sets the state that the others must reach. */
export class Campaign {
  readonly hub: Hub;
  private round = 0;
  private reference?: string[];

  constructor(private readonly options: CampaignOptions) {
    this.hub = new Hub({ ...options, apps: options.modes.flatMap(({ apps }) => apps) });
  }

  async run(fault: Fault): Promise<Verdict> {
    const { hub } = this;
    const { modes, seed, servers } = this.options;
    const round = ++this.round;
    const traffic = await Promise.all(modes.map((mode) => mode.begin(hub, { round, seed })));
    const ledger = new Ledger();

    const healedAt = await sendThrough(traffic, ledger, async () => {
      await fault({ hub, traffic, servers });
      hub.restore();
    });
    await hub.ready();
    await Promise.all(traffic.map((mode) => mode.drain()));
    const recoverySeconds = (performance.now() - healedAt) / 1000;

    const audit = new Audit(ledger);
    await Promise.all(traffic.map((mode) => mode.check(audit)));
    const state = (await Promise.all(traffic.map((mode) => mode.finalState()))).flat();
    audit.exactly('the final state', (this.reference ??= state), state);
    return {
      inputs: ledger.inputs,
      failed: ledger.count('failed'),
      unknown: ledger.count('unknown'),
      repeats: audit.repeats,
      findings: audit.findings,
      crashes: hub.crashed.splice(0).map(({ name, logs }) => `${name}: ${JSON.stringify(logs.at(-1))}`),
      recoverySeconds,
    };
  }
}

/** Sends every input, with `fault` in the middle. Gives the time at which the fault was over. */
async function sendThrough(traffic: Traffic[], ledger: Ledger, fault: () => Promise<void>): Promise<number> {
  const deliveries: Promise<void>[] = [];
  let striking: Promise<unknown> = Promise.resolve();
  let [inFault, healedAt] = [false, 0];
  for (let index = 0; index < INPUTS; index++) {
    if (index === FAULT_BEGINS) {
      inFault = true;
      striking = fault().then(() => ([inFault, healedAt] = [false, performance.now()]));
      striking.catch(() => undefined);
    }
    if (index === FAULT_IS_OVER) await striking;
    for (const { inputs } of traffic) {
      deliveries.push(ledger.deliver(inputs[index]));
      deliveries.at(-1)!.catch(() => undefined);
    }
    await sleep(inFault ? PACE_IN_FAULT_MS : USUAL_PACE_MS);
  }
  await Promise.all(deliveries);
  return healedAt;
}
