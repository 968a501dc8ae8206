import { startServices } from '@trimodal/cli/stack';
import type { DriverWorkingTimeProcessingResultDto } from '@trimodal/plans';
import type { PlanResult } from '@trimodal/processing';
import { decodeTachograph, toEvents } from '@trimodal/tachograph';
import { type FleetDriver, generateFleet } from '@trimodal/tachograph/generate';
import { type RunningApp, Sandbox } from '@trimodal/testing/live';
import { APP, RoadClient, trueDriveSeconds } from '@trimodal/testing/road';
import {
  type Benchmark,
  compare,
  type Cost,
  measureHere,
  measureServer,
  type Options,
  type Sample,
} from '../harness';
import { BareEvents } from './bare-read';
import { executeSlim, statusLatencyDuring } from './requests';

const DRIVERS = 1000;
const MAY = { occurredFrom: '2026-05-01T00:00:00Z', occurredTo: '2026-06-01T00:00:00Z' };
/** The cards go on beyond the period, so the hub also reads the plan's margins, which the floor does not. */
const CARDS = { from: '2026-04-24', to: '2026-06-08' };
const CARDS_PER_UPLOAD = 100;
const SINGLE_MONTHS = 200;

export const benchmark: Benchmark = async (options) => {
  const { drivers } = generateFleet({ drivers: Math.ceil(DRIVERS * options.scale), ...CARDS });
  const services = await startServices();
  const box = await new Sandbox({}, services.settings).open();
  const bare = await BareEvents.create(box.config.database.url);
  try {
    await fill(box, bare, drivers);
    await measure(await box.start(APP), bare, drivers, options);
  } finally {
    await bare.close();
    await box.close();
    await services.dispose();
  }
};

/** Through a replica of its own, so that the peak memory of the measured one is that of executions. */
async function fill(box: Sandbox, bare: BareEvents, drivers: FleetDriver[]): Promise<void> {
  const hub = new RoadClient(await box.start(APP), 'default');
  let [seconds, events] = [0, 0];
  for (let first = 0; first < drivers.length; first += CARDS_PER_UPLOAD) {
    const cards = drivers.slice(first, first + CARDS_PER_UPLOAD).map((driver) => driver.cardFile());
    const files = Object.fromEntries(cards.map((card, index) => [`${index}.ddd`, card]));
    seconds += (await measureHere(() => hub.import(files))).wallSeconds;
    const theirs = cards.flatMap((card) => toEvents(decodeTachograph(card)));
    await bare.add(theirs);
    events += theirs.length;
  }
  console.log(
    `\nUploaded and imported ${drivers.length} cards with ${events} events in ${seconds.toFixed(1)} s`,
  );
  await hub.app.stop();
  await box.sql('VACUUM ANALYZE');
}

async function measure(
  { url, pid }: RunningApp,
  bare: BareEvents,
  drivers: FleetDriver[],
  options: Options,
): Promise<void> {
  const truth = new Map(drivers.map((driver) => [driver.driverKey, trueDriveSeconds(driver, MAY)]));
  const some = [...truth.keys()].slice(0, SINGLE_MONTHS);

  const fleet = async (): Promise<Sample> => {
    let answer: Buffer[] = [];
    let cost!: Cost;
    const statusMs = await statusLatencyDuring(url, async () => {
      cost = await measureServer(pid, async () => (answer = await executeSlim(url, MAY)));
    });
    check([answer], truth, truth.size);
    return {
      items: truth.size,
      ...cost,
      extra: { '/status p99 ms': statusMs, 'answer MB': Buffer.concat(answer).length / 1e6 },
    };
  };
  const singly = async (): Promise<Sample> => {
    const answers: Buffer[][] = [];
    const cost = await measureServer(pid, async () => {
      for (const driverKey of some) answers.push(await executeSlim(url, { ...MAY, driverKey }));
    });
    check(answers, truth, some.length);
    return { items: some.length, ...cost };
  };
  const floor = async (items: number, driverKeys: (string | undefined)[]): Promise<Sample> => {
    let events = 0;
    const cost = await measureHere(async () => {
      for (const driverKey of driverKeys) events += await bare.read(MAY, driverKey);
    });
    return { items, ...cost, extra: { events } };
  };

  const common = { unit: 'driver-months', by: 'wall' } as const;
  const job = 'driver-working-time-v1 over HTTP, slim';
  await compare(
    {
      ...common,
      job: `${job}: ${truth.size} drivers × 31 days`,
      target: 1 / 2,
      ours: fleet,
      rivals: { 'a bare pg read': () => floor(truth.size, [undefined]) },
    },
    options,
  );
  await compare(
    {
      ...common,
      job: `${job}: one driver-month at a time`,
      target: 1 / 4,
      ours: singly,
      rivals: { 'a bare pg read': () => floor(some.length, some) },
    },
    options,
  );
}

function check(answers: Buffer[][], truth: Map<string, number>, expected: number): void {
  const partitions = answers.flatMap((chunks) => {
    const answer = JSON.parse(
      String(Buffer.concat(chunks)),
    ) as PlanResult<DriverWorkingTimeProcessingResultDto>;
    return Object.values(answer.partitionResults);
  });
  const right = partitions.filter(
    ({ partitionKey, result }) => result.totals.driveSeconds === truth.get(partitionKey),
  );
  if (right.length !== expected)
    throw new Error(`Only ${right.length} of ${expected} drivers have their true driving time`);
}
