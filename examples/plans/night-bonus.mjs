// A bonus for each hour of driving between 00:00 and 06:00 UTC.
const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

const RATE = {
  name: 'nightRate',
  type: 'number',
  description: 'The bonus for an hour of driving at night.',
  default: 5,
  expected: 'a number that is not negative',
  accepts: (value) => typeof value === 'number' && value >= 0,
};

export default {
  description: 'Prices the driving of each night.',
  needs: ['activity-timeline'],
  parameters: [RATE],
  columns: ['date', 'hours', 'bonus'],

  run({ period, outputOf, parameter }) {
    const [{ activities }] = outputOf('activity-timeline').timelines;
    const drives = activities.filter(({ activityType }) => activityType === 'DRIVE');
    const rows = [];
    for (let dayMs = Math.floor(period.startMs / DAY_MS) * DAY_MS; dayMs < period.endMs; dayMs += DAY_MS) {
      // The timeline reaches beyond the period, so a module clips for itself.
      const fromMs = Math.max(dayMs, period.startMs);
      const toMs = Math.min(dayMs + 6 * HOUR_MS, period.endMs);
      const overlapMs = ({ startMs, endMs }) =>
        Math.max(0, Math.min(endMs, toMs) - Math.max(startMs, fromMs));
      const hours = drives.reduce((sum, drive) => sum + overlapMs(drive), 0) / HOUR_MS;
      const date = new Date(dayMs).toISOString().slice(0, 10);
      if (hours > 0) rows.push({ date, hours, bonus: hours * parameter(RATE) });
    }
    return rows;
  },
};
