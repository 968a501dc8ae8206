import { readFileSync } from 'node:fs';
import { describeWithSharedData, SEEDED, sharedData } from '@trimodal/testing';
import fc from 'fast-check';
import { EplError, EplProgram, problemWithEvent } from './index';

const SCHEMA = '@public @buseventtype create map schema E(k string, t string, id int);\n';
const compile = (epl) => new EplProgram([{ name: 'test.epl', text: SCHEMA + epl }]);

/** The rows of the statement `out`, each with the id of the event that caused it. */
function rowsOf(epl, events) {
  const rows = [];
  let on;
  const send = compile(epl)
    .start({ out: (row) => rows.push({ on, ...row }) })
    .sender('E');
  for (const event of events) {
    on = event.id;
    send(event);
  }
  return rows;
}

/** `Ax Bx` is an event of type A with key x, then one of type B. Ids count from 1. */
const eventsOf = (text) => text.split(' ').map(([t, k], index) => ({ id: index + 1, t, k }));

const pairsOf = (pattern, events) =>
  rowsOf(`@name('out') select a.id as a, b.id as b from pattern [${pattern}]`, events).map(
    ({ a, b }) => `${a}-${b}`,
  );

describeWithSharedData('what Esper 9 gave', () => {
  const examples = readFileSync(sharedData('road/epl-examples.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  it.each(examples.filter((example) => !example.orderDependent))('$id', ({ epl, events, output }) => {
    expect(rowsOf(epl, events)).toEqual(output);
  });
});

describe('patterns', () => {
  const PAIR = "every a=E(t='A') -> (b=E(t='B', k=a.k) and not E(t='C', k=a.k))";

  it.each([
    [PAIR, 'Ax Ax Ay Bx Bx', ['1-4', '2-4']],
    [PAIR, 'Cx Ax Ay Cx Bx By', ['3-6']],
    [PAIR, 'A B', []],
    ["every a=E(t='A') -> (not E(t='A') and b=E(t='B'))", 'A A B', ['2-3']],
    ['every a=E -> b=E(k=a.k)', 'Ax Ay Ax Ax', ['1-3', '3-4']],
    ["a=E(t='A') -> b=E(t='B')", 'A B A B', ['1-2']],
    ["every (a=E(t='A') -> b=E(t='B'))", 'A A B A B', ['1-3', '4-5']],
    ["every (a=E(t='A') -> (b=E(t='B') and not E(t='C')))", 'A C B A B', ['4-5']],
    ["every a=E(t='A') -> every b=E(t='B')", 'A B A B', ['1-2', '1-4', '3-4']],
    ["every a=E(t='A') -> (every b=E(t='B') and not E(t='C'))", 'A B B C B', ['1-2', '1-3']],
    ["every a=E(t='A') -> E(t='C') -> b=E(t='B', id > a.id + 3)", 'A B C B B', ['1-5']],
  ])('%s on %s', (pattern, events, pairs) => {
    expect(pairsOf(pattern, eventsOf(events))).toEqual(pairs);
  });

  it('finds by its index exactly what a search of all waiting instances finds', () => {
    const key = fc.constantFrom('x', 'y', 'z', undefined);
    const event = fc.record({ t: fc.constantFrom('A', 'A', 'A', 'B', 'C'), k: key });
    const pattern = (same) => `every a=E(t='A') -> (b=E(t='B', ${same}) and not E(t='C', ${same}))`;
    return fc.assert(
      fc.property(fc.array(event, { maxLength: 150, size: 'max' }), (drawn) => {
        const events = drawn.map((drawnEvent, id) => ({ ...drawnEvent, id }));
        expect(pairsOf(pattern('k = a.k and a.id % 3 = id % 3'), events)).toEqual(
          pairsOf(pattern('not k != a.k, not a.id % 3 != id % 3'), events),
        );
      }),
      SEEDED,
    );
  });

  it('gives each run patterns of its own', () => {
    const program = compile(`@name('out') select b.id from pattern [${PAIR}]`);
    const rows = [];
    for (const event of eventsOf('Ax Bx')) program.start({ out: (row) => rows.push(row) }).sender('E')(event);

    expect(rows).toEqual([]);
  });
});

describe('expressions', () => {
  it.each([
    ['1 / 2', 0.5],
    ['1 + 2 * 3 - -id', 14],
    ['id % 4', 3],
    ['2147483647 + 1', -2147483648],
    ['2147483647L + 1', 2147483648],
    [`t || "-" || 'it\\'s'`, "A-it's"],
    ['t || k', null],
    ["k = 'x'", null],
    ["k != 'x'", null],
    ["not k = 'x'", null],
    ["k = 'x' or id = 7", true],
    ["k = 'x' and id = 8", false],
    ['k is null and t is not null', true],
    ["t in ('B', 'A')", true],
    ['id not in (1, 2)', true],
    ['id between 7 and 9', true],
    ['id not between 9 and 7', false],
    ['id between null and 9', false],
    ['id not between null and 9', true],
    ['null not between 7 and 9', false],
    ['coalesce(k, t)', 'A'],
    ['max(id, 9.5)', 9.5],
    ["case when id > 7 then 'big' when id > 3 then 'fair' end", 'fair'],
    ["CASE t WHEN 'B' THEN 1 ELSE 2 END", 2],
  ])('%s is %j', (expression, value) => {
    expect(rowsOf(`@name('out') select ${expression} as v from E`, [{ id: 7, t: 'A' }])).toEqual([
      { on: 7, v: value },
    ]);
  });

  it('keeps text in a file as text', () => {
    const [row] = rowsOf('@name("out") select "\\"}; throw 1; //" as `a"b`, id as __proto__ from E', [
      { id: 1 },
    ]);

    expect(Object.entries(row)).toEqual([
      ['on', 1],
      ['a"b', '"}; throw 1; //'],
      ['__proto__', 1],
    ]);
  });
});

describe('statements', () => {
  it('selects whole events, and names a column after its expression', () => {
    const event = { id: 1, t: 'A', k: 'x' };

    expect(rowsOf("@name('out') select * from E(t='A') as e where e.id = 1", [event])).toEqual([
      { on: 1, ...event },
    ]);
    expect(rowsOf("@name('out') select *, a.id + 1 from pattern [a=E]", [event])).toEqual([
      { on: 1, a: event, 'a.id+1': 2 },
    ]);
  });

  it('handles an inserted event after the current one has reached every statement', () => {
    const epl = `
      insert into E(t, id) select 'B', id + 10 from E(t='A'); /* before the reader */
      @name('out') select id from E; // last`;

    expect(rowsOf(epl, eventsOf('A A')).map((row) => row.id)).toEqual([1, 11, 2, 12]);
  });

  it('stops statements that feed each other without end', () => {
    const send = compile("@name('out') insert into E select * from E")
      .start({ out: () => undefined })
      .sender('E');

    expect(() => send({})).toThrow('feed each other without end');
  });

  it('says what is wrong with an event from outside', () => {
    const type = compile('').eventType('E');

    expect(problemWithEvent({ id: 1, k: null, other: 1 }, type)).toBeUndefined();
    expect(problemWithEvent({ id: '1' }, type)).toBe('E.id must be of type int, not "1"');
  });
});

describe('refusals', () => {
  it.each([
    ['select * from pattern [every timer:interval(1 sec)]', 30, 'A timer (timer:interval) is not supported'],
    ['select * from pattern [a=E -> E where timer:within(5)]', 39, 'A timer (timer:within) is not supported'],
    ['select * from E#time(30)', 16, 'A window (#time) is not supported'],
    ['select * from E.win:length(3)', 16, 'A window (.win:length) is not supported'],
    ['create window W#keepall as E', 1, 'A named window ("create window") is not supported'],
    ['select * from E as a, E as b', 21, 'A join is not supported'],
    ['select * from E a inner join E b on a.k = b.k', 19, 'A join is not supported'],
    [
      'select * from E match_recognize (measures A.id as a pattern (A))',
      17,
      'match_recognize is not supported',
    ],
    ['select count(*) from E', 8, 'The aggregation count() is not supported'],
    ['select Math.abs(id) from E', 8, 'The function Math.abs() is not supported'],
    ['select max(id) from E', 8, 'The aggregation max() is not supported'],
    ['select k from E group by k', 17, '"group by" is not supported'],
    ['select (select id from E) from E', 8, 'A subquery is not supported'],
    ['select * from pattern [a=E or b=E]', 28, '"or" in a pattern is not supported'],
    ['select * from pattern [a=E until b=E]', 28, '"until" is not supported'],
    ['select * from pattern [a=E and b=E]', 24, '"and" without "not" in a pattern is not supported'],
    ['on E delete from W', 1, 'A statement that starts with "on" is not supported'],
    ['select * form E', 10, 'Unexpected "form"'],
    ['select * from', 14, 'The statement is not complete'],
    ['select * from e', 15, 'Unknown event type e; the types are E'],
    ['select ID from E', 8, 'E has no property ID; it has k, t, id'],
    ['select id from pattern [a=E]', 8, "Unknown name id; the pattern's tags are a"],
    ["select * from E(id = 'x')", 17, 'int and string do not go together'],
    ['select * from E(k)', 17, 'Expected a boolean, but this is of type string'],
    ['insert into E select k as id from E', 22, 'E.id is of type int, but this is of type string'],
  ])('%s', (epl, column, reason) => {
    expect(() => compile(epl)).toThrow(`test.epl, line 2, column ${column}: ${reason}`);
  });

  it('names a window, and not the aggregation that comes before it', () => {
    expect(() => compile('select count(*) from E#time(30)')).toThrow('A window (#time)');
  });

  it('answers any damaged text with a program or a located error', () => {
    const text = `insert into P select a.id + 1 as a, 'x' as s from pattern [every a=E(t in ('A')) -> (E(k=a.k) and not E)];`;
    return fc.assert(
      fc.property(fc.nat(text.length), fc.nat(6), fc.string({ maxLength: 3 }), (at, cut, added) => {
        try {
          compile(text.slice(0, at) + added + text.slice(at + cut));
        } catch (error) {
          expect(error).toBeInstanceOf(EplError);
        }
      }),
      SEEDED,
    );
  });
});
