import { runPlan, tableHeader, tableRows, UnknownPlanError } from '@trimodal/processing';
import { createPlanRegistry } from './registry';
import { activity, at, DRIVER, position, span, usage } from './test-events';

const LONG_DRIVES = {
  name: 'long-drives.epl',
  text: `@name('longDrives') select startMs, durationSeconds / 60 as minutes
         from DriverWorkingTimeTimelineInputEvent(activityType = 'DRIVE', durationSeconds > 3600);
         @name('speeding') select attributes.speedKmh as speedKmh from RuntimeEvent(attributes.speedKmh > 90);`,
};

const planFile = (modules, more = '') => ({
  name: 'own.yaml',
  text: `key: own-v1\nmodules: [${modules}]\n${more}`,
});

const EVENTS = [
  activity('DRIVE', '4 06:00', '4 07:00'),
  activity('DRIVE', '4 06:30', '4 07:30', { sourceKind: 'VEHICLE_UNIT' }),
  usage('12:A', '4 06:00', '4 08:00'),
  position('12:A', '4 06:10', { attributes: { speedKmh: 95 } }),
].flat();

const partitionOf = (plan, parameters) =>
  runPlan(plan, EVENTS, { period: span('4 00:00', '5 00:00'), parameters }).partitionResults[DRIVER];

it('finds a plan by its alias, and names the plans where there is none', () => {
  const registry = createPlanRegistry();

  expect(registry.get('tachograph-driver-esper-v1').key).toBe('driver-working-time-v1');
  expect(() => registry.get('nope')).toThrow(UnknownPlanError);
  expect(() => registry.get('nope')).toThrow(/no plan nope.*driver-working-time-v1/);
});

it('describes the parameters of a plan with their defaults', () => {
  const [{ parameters }] = createPlanRegistry().describe();

  expect(
    Object.fromEntries(parameters.map((parameter) => [parameter.name, parameter.default])),
  ).toMatchObject({
    significantDrivingMinutes: 3,
    minimumRestPeriodMinutes: 720,
    mergeGapSeconds: 60,
    operatingPeriodSplitRestHours: 7,
    timeZone: 'UTC',
    includePartitionDebug: true,
  });
});

describe("an operator's own plan", () => {
  it('runs EPL on the canonical events and on the merged timeline', () => {
    const modules = `{key: speeding, file: long-drives.epl, statement: speeding},
                     {key: drives, file: long-drives.epl, statement: longDrives}`;
    const plan = createPlanRegistry([planFile(modules), LONG_DRIVES]).get('own-v1');
    const partition = partitionOf(plan);

    expect(partition.result).toEqual({
      speeding: [{ speedKmh: 95 }],
      drives: [{ startMs: at('4 06:00'), minutes: 90 }],
    });
    expect([tableHeader(plan), ...tableRows(plan, partition)]).toEqual([
      ['partitionKey', 'startMs', 'minutes'],
      [DRIVER, at('4 06:00'), 90],
    ]);
  });

  it('runs a script after the modules that it needs, with parameters of its own', () => {
    const rate = { name: 'rate', type: 'number', default: 1, expected: 'a number', accepts: Number.isFinite };
    const exported = {
      needs: ['activity-timeline'],
      parameters: [rate],
      run: (context) =>
        context.outputOf('activity-timeline').timelines[0].activities.length * context.parameter(rate),
    };
    const files = [planFile('{key: pay, file: pay.mjs}'), { name: 'pay.mjs', text: '', exported }];
    const plan = createPlanRegistry(files).get('own-v1');

    expect(partitionOf(plan, { rate: 20 }).result).toEqual({ pay: 20 });
    expect(() => partitionOf(plan, { rate: 'x' })).toThrow('parameters.rate must be a number');
  });

  const sound = '{key: a, file: long-drives.epl, statement: longDrives}';

  it.each([
    [{ name: 'own.yaml', text: 'modules: [x]' }, 'own.yaml: key is missing'],
    [planFile(sound, 'strategy: DRIVER'), 'own.yaml: strategy is unknown'],
    [planFile(`timeline, ${sound}`), /no built-in module timeline; .*activity-timeline/],
    [planFile('activity-timeline'), 'must include one of your own'],
    [planFile(`${sound}, ${sound}`), 'Two modules have the key a'],
    [planFile('{key: a, file: gone.epl, statement: s}'), 'The folder has no file gone.epl'],
    [
      planFile('{key: a, file: long-drives.epl, statement: s}'),
      'the named statements are longDrives, speeding',
    ],
    [planFile('{key: a, file: bad.epl, statement: s}'), 'own.yaml: bad.epl, line 1, column 27: A window'],
    [planFile(sound, 'aliases: [driver-working-time-v1]'), 'Two plans are named driver-working-time-v1'],
  ])('is refused with the reason: %#', (file, reason) => {
    const bad = { name: 'bad.epl', text: 'select * from RuntimeEvent#time(1)' };

    expect(() => createPlanRegistry([file, LONG_DRIVES, bad])).toThrow(reason);
  });
});
