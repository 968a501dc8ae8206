import assert from 'node:assert/strict';
import { EplProgram, type EplSource } from '@trimodal/epl';
import { CANONICAL_EVENT_TYPE, ESPER_FILES } from '@trimodal/plans';
import { Esper, intervalEvents } from '@trimodal/testing/epl';
import { type Benchmark, compare, measureHere, measureServer, type Options } from '../harness';

const EVENTS = 1_000_000;
const DRIVERS = 1000;

/** With one key and no preprocessor, which is where Esper's filter index has least to do. */
const PLAIN_PAIRING = `
  @public @buseventtype create map schema ${CANONICAL_EVENT_TYPE}(sourceRowId string, lifecycle string, occurredAtMs long);
  @name('pairs') select s.occurredAtMs as startMs, e.occurredAtMs as endMs from pattern [
    every s=${CANONICAL_EVENT_TYPE}(lifecycle = 'START') -> (
      e=${CANONICAL_EVENT_TYPE}(lifecycle = 'END', sourceRowId = s.sourceRowId)
      and not ${CANONICAL_EVENT_TYPE}(lifecycle = 'START', sourceRowId = s.sourceRowId))];`;

interface Job {
  title: string;
  files: EplSource[];
  statements: string[];
}

const JOBS: Job[] = [
  {
    title: 'the interval files',
    files: [ESPER_FILES.preprocessor, ESPER_FILES.activities, ESPER_FILES.vehicleUsage],
    statements: ['driverActivityIntervals', 'driverVehicleUsageIntervals'],
  },
  {
    title: 'a plain pairing pattern',
    files: [{ name: 'pairs.epl', text: PLAIN_PAIRING }],
    statements: ['pairs'],
  },
];

export const benchmark: Benchmark = async (options) => {
  const events = intervalEvents(EVENTS * options.scale, DRIVERS);
  const esper = await Esper.start(['-Xms3g', '-Xmx3g', '-XX:+UseParallelGC']);
  try {
    for (const job of JOBS) await compareOn(job, events, esper, options);
  } finally {
    await esper.stop();
  }
};

/** Each run leaves no START waiting, so both engines keep their warmed-up statements from run to run. */
async function compareOn(job: Job, events: object[], esper: Esper, options: Options): Promise<void> {
  let rows = 0;
  const send = new EplProgram(job.files)
    .start(Object.fromEntries(job.statements.map((name) => [name, () => rows++])))
    .sender(CANONICAL_EVENT_TYPE);
  await esper.deploy(
    job.files.map((file) => file.text),
    CANONICAL_EVENT_TYPE,
    events,
  );

  const items = events.length;
  await compare(
    {
      job: `EPL: ${job.title}, on ${items} ready-made events of ${DRIVERS} drivers`,
      unit: 'events',
      by: 'wall',
      target: 2,
      ours: async () => {
        rows = 0;
        const cost = await measureHere(() => events.forEach((event) => send(event)));
        assert.equal(rows, items / 2);
        return { items, ...cost };
      },
      rivals: {
        'Esper 9': async () => {
          const { wallSeconds, cpuSeconds } = await measureServer(esper.pid, async () =>
            assert.equal(await esper.sendAndCountRows(), items / 2),
          );
          return { items, wallSeconds, cpuSeconds };
        },
      },
    },
    options,
  );
}
