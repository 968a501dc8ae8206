#!/usr/bin/env node
// @ts-check
// The `trimodal` command. It has no dependencies, because in a fresh clone there are none yet.
const { existsSync } = require('node:fs');
const { join } = require('node:path');

/** @returns {Promise<void>} */
async function main() {
  if (parseInt(process.versions.node, 10) < 20) {
    throw new Error(`Node 20 or later is needed, and this is ${process.version}.`);
  }
  // An installed copy was built when it was packed, and has neither sources nor `checkout.js`.
  if (existsSync(join(__dirname, 'checkout.js'))) {
    await require('./checkout').prepareCommand(process.argv.slice(2));
  }
  require(join(__dirname, '..', 'dist', 'cli', 'main.js'));
}

main().catch((error) => {
  process.stderr.write(`trimodal: ${error.message}\n`);
  process.exit(1);
});
