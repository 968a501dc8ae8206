// @ts-check
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { accessSync, constants } = require('node:fs');
const { constants: osConstants } = require('node:os');
const { basename, delimiter, join } = require('node:path');

/** @typedef {import('node:child_process').ChildProcess} ChildProcess */
/** @typedef {import('node:child_process').SpawnOptions} SpawnOptions */

/**
 * Makes sure that `child` does not outlive this process, even if that is killed outright. A shell waits on a
 * pipe from here: a line tells it that the child has ended, and the end of the pipe that we have.
 *
 * @param {ChildProcess} child
 * @param {NodeJS.Signals} signal
 * @returns {ChildProcess}
 */
function tether(child, signal) {
  if (child.pid === undefined) return child;
  const watcher = spawn('/bin/sh', ['-c', `read ended || kill -s ${signal.slice(3)} ${child.pid}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watcher.stdin.on('error', () => undefined);
  return child.once('exit', () => watcher.stdin.end('\n'));
}

/**
 * Runs a program quietly.
 *
 * @param {string} command
 * @param {string[]} args
 * @param {SpawnOptions & { input?: string }} [options]
 * @returns {Promise<string>} all that it printed, which is part of the error if it fails
 */
async function runTool(command, args, { input, ...options } = {}) {
  const child = tether(spawn(command, args, options), 'SIGTERM');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text) => (output += text));
  }
  child.stdin?.on('error', () => undefined).end(input);
  await once(child, 'close');
  if (child.exitCode === 0) return output;
  throw new Error(`${basename(command)} failed:\n${output.trim().split('\n').slice(-30).join('\n')}`);
}

/**
 * Runs a program on this process's terminal, and leaves it to the program to react to a request to stop.
 *
 * @param {string} command
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 * @returns {Promise<number>} its exit code, as a shell would give it
 */
async function runInForeground(command, args, options) {
  const child = tether(spawn(command, args, { stdio: 'inherit', ...options }), 'SIGTERM');
  /** @type {(signal: NodeJS.Signals) => void} */
  const forward = (signal) => void child.kill(signal);
  process.on('SIGINT', forward).on('SIGTERM', forward);
  try {
    await once(child, 'exit');
  } finally {
    process.off('SIGINT', forward).off('SIGTERM', forward);
  }
  return child.signalCode ? 128 + osConstants.signals[child.signalCode] : Number(child.exitCode);
}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
function findOnPath(name) {
  const candidates = (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, name));
  return candidates.find((file) => {
    try {
      accessSync(file, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

/**
 * @param {string[]} dirs
 * @returns {NodeJS.ProcessEnv} this process's environment, with `dirs` first on its `PATH`
 */
function withPath(...dirs) {
  return { ...process.env, PATH: [...dirs, process.env.PATH].join(delimiter) };
}

module.exports = { findOnPath, runInForeground, runTool, tether, withPath };
