import { isDeepStrictEqual } from 'node:util';
import { EplProgram } from '@trimodal/epl';
import { CANONICAL_EVENT_TYPE, ESPER_FILES, TIMELINE_EVENT_TYPE } from '@trimodal/plans';
import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { Esper } from './esper';
import { intervalEvents } from './interval-events';

let esper;
beforeAll(async () => (esper = await Esper.start(['-XX:TieredStopAtLevel=1'])), 900_000);
afterAll(() => esper?.stop());

const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { ...SEEDED, numRuns });
const asJson = (row) => JSON.parse(JSON.stringify(row));
const maybe = (...values) => fc.constantFrom(...values, undefined);

/** Each statement's rows from both engines, with the index of the event that caused each. */
async function rowsOfBoth(files, eventType, events) {
  const names = [...files.join().matchAll(/@name\('(.*?)'\)/g)].map(([, name]) => name);
  const ours = Object.fromEntries(names.map((name) => [name, []]));
  const theirs = Object.fromEntries(names.map((name) => [name, []]));

  let on;
  const listener = (name) => (row) => ours[name].push({ on, ...asJson(row) });
  const send = new EplProgram(files.map((text, index) => ({ name: `${index}.epl`, text })))
    .start(Object.fromEntries(names.map((name) => [name, listener(name)])))
    .sender(eventType);
  for (on = 0; on < events.length; on++) send(events[on]);

  await esper.deploy(files, eventType, events);
  for (const { statement, on, row } of await esper.sendAndKeepRows())
    theirs[statement].push({ on, ...asJson(row) });
  return { ours, theirs };
}

async function expectSameRows(files, eventType, events) {
  const { ours, theirs } = await rowsOfBoth(files, eventType, events);
  const firstDifferences = Object.keys(ours).flatMap((name) => {
    const rows = Array.from({ length: Math.max(ours[name].length, theirs[name].length) }, (_, index) => [
      ours[name][index],
      theirs[name][index],
    ]);
    const pair = rows.find(([our, their]) => !isDeepStrictEqual(our, their));
    return pair
      ? JSON.stringify({ name, ours: pair[0], theirs: pair[1], event: events[(pair[0] ?? pair[1]).on] })
      : [];
  });
  expect(firstDifferences).toEqual([]);
  expect(Object.keys(ours).filter((name) => ours[name].length === 0)).toEqual([]);
}

describe('the shipped files', () => {
  const { preprocessor, activities, vehicleUsage, conditions, projections } = ESPER_FILES;
  const textsOf = (...files) => files.map((file) => file.text);

  it("pair a fleet's events alike", () =>
    expectSameRows(
      textsOf(preprocessor, activities, vehicleUsage),
      CANONICAL_EVENT_TYPE,
      intervalEvents(20_000, 50),
    ));

  it('pair repeated, unmatched and incomplete events alike', async () => {
    const event = fc.record({
      provider: fc.constant('TACHOGRAPH'),
      sourceFamily: fc.constant('TACHOGRAPH_DB'),
      sourceKind: fc.constantFrom('DRIVER_CARD', 'VEHICLE_UNIT'),
      extractionCode: fc.constant('X'),
      sourceRowId: fc.constantFrom('a', 'b', 'c', 'd'),
      eventDomain: fc.constantFrom('DRIVER_ACTIVITY', 'VEHICLE_USAGE', 'SPECIFIC_CONDITION', 'POSITION'),
      eventType: fc.constantFrom('DRIVE', 'WORK'),
      lifecycle: fc.constantFrom('START', 'END'),
      driverKey: maybe('1:A', '1:B'),
      vehicleKey: maybe('1:V'),
      cardSlot: maybe('DRIVER', 'CO_DRIVER'),
      odometerKm: maybe(0, 12.5),
      attributes: maybe(
        {},
        { crew: true },
        { manualEntry: true, downloadLastRecordAt: '2026-05-04T00:00:00Z' },
      ),
    });
    const events = (await sample(event, 10_000)).map((drawn, occurredAtMs) => ({ ...drawn, occurredAtMs }));

    return expectSameRows(
      textsOf(preprocessor, activities, vehicleUsage, conditions),
      CANONICAL_EVENT_TYPE,
      events,
    );
  });

  it('find the same interruptions', async () => {
    const event = fc.record({
      subjectKey: fc.nat(20).map(String),
      significantDriving: fc.boolean(),
      startVehicleKey: maybe('1:V', '1:W'),
      endVehicleKey: maybe('1:V', '1:W'),
    });
    const events = (await sample(event, 3000)).map((drawn, index) => ({
      ...drawn,
      startMs: index,
      endMs: index + 1,
    }));

    return expectSameRows(textsOf(preprocessor, projections), TIMELINE_EVENT_TYPE, events);
  });
});

describe('the language', () => {
  const SCHEMA = '@public @buseventtype create map schema E(k string, t string, id int, n int, x double);';
  const event = fc.record({
    t: fc.constantFrom(...'ABCD'),
    k: maybe('x', 'y', 'z'),
    n: maybe(-7, 0, 2, 2_000_000_000),
    x: maybe(0, 2, 2.5),
  });
  let events;
  beforeAll(async () => (events = (await sample(event, 400)).map((drawn, id) => ({ ...drawn, id }))));
  const fileOf = (statements) => [
    SCHEMA + statements.map((it, index) => `@name('s${index}') ${it};`).join('\n'),
  ];

  it('evaluates expressions alike', () => {
    const expressions = [
      ...['+', '-', '*', '/', '=', '!=', '<', '>='].flatMap((operator) => [
        `id ${operator} n`,
        `n ${operator} x`,
      ]),
      ...[
        'n * n',
        'n + 2000000000L',
        '-n',
        'n % 3',
        'x % 2',
        'k || t',
        "k < 'y'",
        'k is null',
        "k is not 'x'",
      ],
      ...[
        "k = 'x' and n > 0",
        "k = 'x' or n > 0",
        "not k = 'x'",
        "k in ('x', 'y')",
        'n not in (0, id)',
        'id in (n, 3)',
      ],
      ...[
        'n between 0 and 2',
        'id between 5 and n',
        'id not between n and 5',
        'coalesce(n, x, 1)',
        'max(n, x)',
      ],
      ...[
        'n not between 0 and 2',
        'id not in (n, 3)',
        "k between 'x' and 'y'",
        'min(n, id)',
        'id / 0',
        'not n > 0',
      ],
      ...['case k when null then 1 else 2 end', "n > 0 and k = 'x'", "n > 0 or k = 'x'"],
      ...["case when n > 0 then 'up' when n < 0 then 'down' end", "case k when 'x' then 1 else 2.5 end"],
    ];

    return expectSameRows(fileOf(expressions.map((it) => `select ${it} as v from E`)), 'E', events);
  });

  it('filters and inserts alike', () =>
    expectSameRows(
      fileOf([
        "select * from E(k != 'x', n between 0 and 5)",
        'select id from E(n not between 0 and 1)',
        'select id from E(id not between n and 5)',
        "select e.id, n+1 from E(k not in ('x') or x = 2) as e where id > 3",
        "insert into F(a, b) select id, n from E(t = 'A')",
        'select b - a as d from F where b is not null',
      ]),
      'E',
      events,
    ));

  it('matches patterns alike', async () => {
    const [a, b, c, d] = ["a=E(t='A')", "b=E(t='B', k=a.k)", "E(t='C', k=a.k)", "E(t='D')"];
    const patterns = [
      `every ${a} -> ${b}`,
      `every (a=E(t='A', k is not null) -> ${b})`,
      `every ${a} -> every ${b}`,
      `every ${a} -> (${b} and not ${c} and not ${d})`,
      `every ${a} -> (not E(t='A', k=a.k) and ${b})`,
      `every ${a} -> (every ${b} and not ${c})`,
      `every ${a} -> every (${b} and not ${c})`,
      `every (${a} -> (${b} and not ${d}))`,
      `every ((${a} -> ${b}) and not ${d})`,
      `every ${a} -> ((${c} -> ${b}) and not ${d})`,
      `every ${a} -> (${b} and not (${c} -> ${d}))`,
      `every (${a} -> ${d}) -> ${b}`,
      `every ${a} -> b=E(k=a.k)`,
      `every ${a} -> b=E(t='B', id > a.id + 9, x = a.n)`,
    ];
    const statements = patterns.map((pattern) => `select a.id as a, b.id as b from pattern [${pattern}]`);

    await expectSameRows(fileOf(statements), 'E', events);
  });
});
