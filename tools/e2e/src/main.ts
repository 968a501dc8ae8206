// `npm run faults`: the no-loss campaign.
import { startServices } from '@trimodal/cli/stack';
import { APP_NAMES, type AppName } from '@trimodal/config';
import { Command } from 'commander';
import { Campaign, type CampaignOptions, type Verdict } from './faults/campaign';
import { commitsEarly } from './faults/commits-early';
import * as faults from './faults/faults';
import { rail } from './faults/rail';
import { road } from './faults/road';
import { sea } from './faults/sea';

type Rounds = [name: string, fault: faults.Fault][];

const modes = [rail, road, sea];
const eachApp = (round: (app: AppName) => Rounds): Rounds => APP_NAMES.flatMap(round);

const ON_ONE_BROKER: Rounds = [
  ...eachApp((app) => [
    [`SIGTERM: ${app}`, faults.signalOne('SIGTERM', app)],
    [`SIGKILL: ${app}`, faults.signalOne('SIGKILL', app)],
    [`SIGKILL between write and commit: ${app}`, faults.killBetweenWriteAndCommit(app)],
  ]),
  ['SIGKILL just after a commit: event-view-builder', faults.killAfterCommit],
  ['A replica of each app paused past its session', faults.pause],
  ['Scaling each app 1 → 3 → 1', faults.scale],
  ['Kafka killed', faults.outage('kafka')],
  ['PostgreSQL killed', faults.outage('database')],
  ['S3 killed', faults.outage('s3')],
  ['Replies lost: Kafka', faults.loseReplies('kafka')],
  ['Replies lost: PostgreSQL', faults.loseReplies('database')],
  ['Replies lost: S3', faults.loseReplies('s3')],
  ['Staging disk full', faults.fullStagingDisk],
  ['Poison records', faults.poison],
];
const ON_THREE_BROKERS: Rounds = [0, 1].map((broker) => [
  `Leader lost: broker ${broker + 1} of 3`,
  faults.loseLeader(broker),
]);
const PROOF: Rounds = [['Proof: a view builder that commits early', faults.killAfterCommit]];

function printRow(name: string, verdict: Verdict): void {
  const { inputs, failed, unknown, repeats, findings, crashes, recoverySeconds } = verdict;
  const counts = ['lost', 'duplicated', 'invented'].map(
    (kind) => findings.filter((found) => found.kind === kind).length,
  );
  console.log(
    `| ${[name, inputs, failed + unknown, repeats, ...counts, `${recoverySeconds.toFixed(1)} s`].join(' | ')} |`,
  );
  for (const { kind, where, what } of findings.slice(0, 4)) console.error(`  ${kind} in ${where}: ${what}`);
  for (const crash of crashes) console.error(`  crashed: ${crash}`);
}

/** Runs a fault-free round and then `rounds`, on new servers. */
async function campaign(rounds: Rounds, brokers: number, options: CampaignOptions): Promise<Verdict[]> {
  if (rounds.length === 0) return [];
  const servers = await startServices({ brokers });
  const running = new Campaign({ ...options, servers, services: servers.settings });
  try {
    await running.hub.open();
    const verdicts: Verdict[] = [];
    for (const [name, fault] of [['None', faults.none], ...rounds] satisfies Rounds) {
      verdicts.push(await running.run(fault));
      printRow(name, verdicts.at(-1)!);
    }
    return verdicts;
  } finally {
    await running.hub.close().finally(() => servers.dispose());
  }
}

async function main(pattern: string, { seed }: { seed: number }): Promise<void> {
  const chosen = (rounds: Rounds): Rounds => rounds.filter(([name]) => new RegExp(pattern, 'i').test(name));
  console.log('| Fault | Inputs | Retries | Allowed repeats | Lost | Duplicated | Invented | Recovery |');
  console.log(`|${' --- |'.repeat(8)}`);
  const verdicts = [
    ...(await campaign(chosen(ON_ONE_BROKER), 1, { modes, seed })),
    ...(await campaign(chosen(ON_THREE_BROKERS), 3, { modes, seed })),
  ];
  const proof = (await campaign(chosen(PROOF), 1, { ...commitsEarly(), seed })).at(-1);

  if (verdicts.some(({ findings, crashes }) => findings.length + crashes.length > 0))
    throw new Error('The hub failed.');
  if (proof && !proof.findings.some(({ kind }) => kind === 'lost'))
    throw new Error('The checker missed the early commit.');
  if (verdicts.length === 0 && !proof) throw new Error(`No fault's name matches "${pattern}".`);
  console.log('\nThe campaign passed.');
}

new Command('npm run faults --')
  .description('Injects faults into a running hub, and accounts for every input.')
  .argument('[pattern]', 'only the faults whose names match', '')
  .option('--seed <n>', 'varies the input', Number, 1)
  .action(main)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(error);
    process.exit(1);
  });
