import { tally } from '../../../../bin/tally';

const PASSED = { jestPassed: true, checksPassed: true };

it.each([
  ['all is well', { numPassedTests: 9, numPendingTests: 2 }, PASSED, '9 passed, 0 failed, 2 skipped'],
  ['lint fails', { numPassedTests: 9 }, { ...PASSED, checksPassed: false }, '9 passed, 1 failed, 0 skipped'],
  ['Jest never starts', {}, { ...PASSED, jestPassed: false }, '0 passed, 1 failed, 0 skipped'],
  [
    'two tests fail and a suite does not load',
    { numPassedTests: 7, numFailedTests: 2, numRuntimeErrorTestSuites: 1 },
    { ...PASSED, jestPassed: false },
    '7 passed, 3 failed, 0 skipped',
  ],
])('counts a run in which %s', (_, results, outcome, line) => {
  expect(tally(results, outcome)).toBe(line);
});
