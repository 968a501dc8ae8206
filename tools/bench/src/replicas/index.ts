// Two replicas of each service, all under load at once: how the work splits, and whether the output is still right.
import assert from 'node:assert/strict';
import { startServices } from '@trimodal/cli/stack';
import { APP_NAMES, type AppName } from '@trimodal/config';
import { eventually } from '@trimodal/testing';
import { type RunningApp, Sandbox } from '@trimodal/testing/live';
import { type Benchmark, figure, measureServer, printMarkdown } from '../harness';
import { loadRail, loadRoad, loadSea, type Pairs } from './loads';

/** Two replicas would split the default of three as two to one. */
const PARTITIONS = 6;

const CONSUMED = 'trimodal_kafka_records_consumed_total';

/** Each job, and how a replica's metrics count it. */
function jobsOf({ config: { topics } }: Sandbox): [AppName, string, (app: RunningApp) => Promise<number>][] {
  const consumed = (topic: { name: string }) => (app: RunningApp) =>
    app.metric(CONSUMED, { topic: topic.name });
  return [
    ['train-soap-gateway', 'Train events projected', consumed(topics.trainEvents)],
    ['event-view-builder', 'Train events archived', consumed(topics.trainEvents)],
    ['ais-track-handler', 'AIS messages', (app) => app.metric('trimodal_ais_messages_total')],
    ['runtime-processing-api', 'Partitions of an execution', consumed(topics.runtimeTasks)],
  ];
}

export const benchmark: Benchmark = async ({ scale }) => {
  const services = await startServices();
  try {
    const shared = ['trainEvents', 'nmea', 'runtimeTasks'].map(
      (key) => [key, { partitions: PARTITIONS }] as const,
    );
    const box = await new Sandbox({ topics: Object.fromEntries(shared) }, services.settings).open();
    await measure(box, scale).finally(() => box.close());
  } finally {
    await services.dispose();
  }
};

async function measure(box: Sandbox, scale: number): Promise<void> {
  const pairs = {} as Pairs;
  for (const name of APP_NAMES) pairs[name] = await Promise.all([box.start(name), box.start(name)]);
  await eventually(() => requireSharedGroups(box));

  const load = Promise.all([loadRail, loadSea, loadRoad].map((send) => send(box, pairs, scale)));
  const rows = jobsOf(box).map(async ([name, job, count]) => {
    const costs = await Promise.all(pairs[name].map(({ pid }) => measureServer(pid, () => load)));
    const counts = await Promise.all(pairs[name].map(count));
    assert.ok(Math.min(...counts) > 0, `One replica of ${name} did nothing`);
    const total = counts[0] + counts[1];
    const percent = Math.round((100 * counts[0]) / total);
    return [
      `\`${name}\``,
      job,
      figure(total),
      `${percent}% : ${100 - percent}%`,
      costs.map(({ cpuSeconds }) => cpuSeconds.toFixed(1)).join(' : '),
    ];
  });
  printMarkdown(['Service', 'Work', 'In all', 'Shares', 'CPU seconds'], await Promise.all(rows), 2);
}

/** The second replica is ready before Kafka has given it its partitions. */
async function requireSharedGroups({ kafka }: Sandbox): Promise<void> {
  const { groups } = await kafka.administer(async (admin) =>
    admin.describeGroups((await admin.listGroups()).groups.map(({ groupId }) => groupId)),
  );
  // A reader has a group to itself.
  for (const { groupId, state, members } of groups.filter((group) => !group.groupId.includes('reader')))
    assert.ok(
      state === 'Stable' && members.length === 2,
      `${groupId} is ${state}, with ${members.length} members`,
    );
}
