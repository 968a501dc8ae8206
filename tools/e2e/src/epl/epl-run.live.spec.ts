import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir, trimodal } from '@trimodal/testing';

const PAIRS = `create schema E(t string, id int);
@name('out') select a.id as a, b.id as b from pattern [every a=E(t='A') -> b=E(t='B')];`;

const line = (type, event) => `${JSON.stringify({ type, event })}\n`;
const A_THEN_B = line('E', { t: 'A', id: 1 }) + line('E', { t: 'B', id: 2 });

const file = join(tempDir(), 'module.epl');

function run(epl, input, statement = 'out') {
  writeFileSync(file, epl);
  return trimodal(['epl', 'run', file, '--statement', statement], { input });
}

it("prints a statement's rows, from files as Windows saves them too", async () => {
  const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n\r\n').trimEnd()}`;

  expect(await run(windows(PAIRS), windows(A_THEN_B))).toEqual({
    code: 0,
    stdout: '{"a":1,"b":2}\n',
    stderr: '',
  });
});

it('reads lines that end in CR alone, and counts them', async () => {
  const withCr = (text) => text.replaceAll('\n', '\r');

  expect(await run(withCr(`// Pairs\n${PAIRS}`), withCr(`${A_THEN_B}[\n`))).toEqual({
    code: 1,
    stdout: '{"a":1,"b":2}\n',
    stderr: expect.stringMatching(/^trimodal: Line 3 of the input: Expected one \{.* on each line/),
  });
  expect((await run('\r\rselect * from E#time(5)', '')).stderr).toMatch(/line 3, column 16/);
});

it('runs a shipped module on canonical events', async () => {
  const source = { provider: 'P', sourceFamily: 'F', sourceKind: 'K', extractionCode: 'X', sourceRowId: '1' };
  const event = (lifecycle, occurredAtMs) =>
    line('RuntimeEvent', {
      ...source,
      eventDomain: 'DRIVER_ACTIVITY',
      eventType: 'WORK',
      lifecycle,
      occurredAtMs,
    });
  const { stdout } = await trimodal(
    [
      'epl',
      'run',
      'libs/plans/esper/runtime-driver-activity-intervals.epl',
      '--statement',
      'driverActivityIntervals',
    ],
    { input: event('START', 10) + event('END', 20) },
  );

  expect(JSON.parse(stdout)).toMatchObject({ activityType: 'WORK', startMs: 10, endMs: 20 });
});

it('stops at a bad line, after the rows before it', async () => {
  expect(await run(PAIRS, A_THEN_B + line('E', { id: 'x' }))).toEqual({
    code: 1,
    stdout: '{"a":1,"b":2}\n',
    stderr: 'trimodal: Line 3 of the input: E.id must be of type int, not "x"\n',
  });
});

it('names what it cannot run', async () => {
  expect((await run(PAIRS, '', 'other')).stderr).toMatch(
    /no statement named other; the named statements are out/,
  );
  expect((await run('\nselect * from E#time(5)', '')).stderr).toMatch(
    /module.epl, line 2, column 16: A window/,
  );
});
