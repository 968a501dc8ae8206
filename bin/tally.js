// @ts-check

/**
 * The last line of `npm test`. Whatever fails the run counts as a failure, even if it is no single test.
 *
 * @param {Record<string, number | undefined>} results Jest's report, which is empty if Jest never got that far
 * @param {{ jestPassed: boolean, checksPassed: boolean }} outcome
 * @returns {string}
 */
function tally(results, { jestPassed, checksPassed }) {
  /** @type {(...names: string[]) => number} */
  const sum = (...names) => names.reduce((total, name) => total + (results[name] ?? 0), 0);
  const failedInJest = Math.max(sum('numFailedTests', 'numRuntimeErrorTestSuites'), jestPassed ? 0 : 1);
  const failed = failedInJest + (checksPassed ? 0 : 1);
  return `${sum('numPassedTests')} passed, ${failed} failed, ${sum('numPendingTests', 'numTodoTests')} skipped`;
}

module.exports = { tally };
