import { runPlan } from './run-plan';

const complainer = {
  key: 'complainer',
  engine: 'TYPESCRIPT',
  run: (context) => context.events.forEach((event) => context.warn(event.sourceRowId)),
};
const PLAN = {
  key: 'test-v1',
  strategies: ['DRIVER'],
  input: { domains: ['POSITION'] },
  modules: [complainer],
  result: (context) => ({ events: context.events.length }),
};
const period = { startMs: 0, endMs: 1000 };

const event = (driverKey, index, eventDomain = 'POSITION') => ({
  driverKey,
  eventDomain,
  sourceRowId: `row ${index}`,
  lifecycle: 'SNAPSHOT',
  occurredAtMs: index,
});

it('gives a plan only the domains that it reads', () => {
  const { partitionResults } = runPlan(PLAN, [event('1:A', 1), event('1:A', 2, 'PLACE')], { period });

  expect(partitionResults['1:A'].result).toEqual({ events: 1 });
});

it('keeps the first hundred warnings of a fleet and counts the rest, whatever the shaping', () => {
  const events = ['1:A', '1:B'].flatMap((key) =>
    Array.from({ length: 120 }, (_, index) => event(key, index)),
  );
  const { warnings } = runPlan(PLAN, events, {
    period,
    parameters: { includePartitionModuleResults: false },
  });

  expect([warnings.length, warnings[0], warnings[100]]).toEqual([
    101,
    '1:A: row 0',
    'complainer gave 140 more warnings',
  ]);
});

it('reports modules as skipped where there is no partition', () => {
  expect(runPlan(PLAN, [], { period })).toMatchObject({
    partitionResults: {},
    moduleResults: { complainer: { status: 'SKIPPED' } },
  });
});
