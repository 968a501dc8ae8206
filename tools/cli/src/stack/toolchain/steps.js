// @ts-check
const REMINDER_INTERVAL_MS = 20_000;

/**
 * Progress goes to standard error, so that a command's own output can be piped.
 *
 * @param {string} line
 * @returns {void}
 */
function say(line) {
  process.stderr.write(`${line}\n`);
}

/**
 * Announces work that may take a while, and shows signs of life until it is done.
 *
 * @template T
 * @param {string} doing such as "Installing Kafka"
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
async function step(doing, work) {
  const startedAt = Date.now();
  say(`${doing}…`);
  const reminder = setInterval(
    () => say(`${doing}… (${Math.round((Date.now() - startedAt) / 1000)} s so far)`),
    REMINDER_INTERVAL_MS,
  );
  try {
    return await work();
  } finally {
    clearInterval(reminder);
  }
}

module.exports = { say, step };
