const { default: Sequencer } = require('@jest/test-sequencer');

/** Live suites are long however short their files are, so they go first, and the unit suites fill the end. */
module.exports = class extends Sequencer {
  /** @param {import('@jest/test-result').Test[]} tests */
  async sort(tests) {
    const isLive = (/** @type {{ path: string }} */ { path }) => Number(path.endsWith('.live.spec.ts'));
    return [...(await super.sort(tests))].sort((a, b) => isLive(b) - isLive(a));
  }
};
