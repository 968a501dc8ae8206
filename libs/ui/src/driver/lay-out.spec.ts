import { clockIn, spanOfDays } from '@trimodal/plans/calendar';
import { HOUR_MS, lengthMs, runPlan } from '@trimodal/processing';
import { toRuntimeEvent } from '@trimodal/events';
import { driverCompliancePlan, DriverWorkingTimeProcessingCore } from '@trimodal/plans';
import { decodeTachograph, toEvents } from '@trimodal/tachograph';
import { generateFleet } from '@trimodal/tachograph/generate';
import { daysOf, weeksOf } from './lay-out';

const [driver] = generateFleet({
  drivers: 1,
  from: '2026-03-02',
  to: '2026-04-06',
  infringements: true,
}).drivers;
const events = toEvents(decodeTachograph(driver.cardFile())).map(toRuntimeEvent);

function findingsOf(firstDay, lastDay, timeZone) {
  const period = spanOfDays(firstDay, lastDay, timeZone);
  const run = (plan) =>
    runPlan(plan, events, { period, parameters: { timeZone } }).partitionResults[driver.driverKey].result;
  return {
    period,
    timeZone,
    workingTime: run(DriverWorkingTimeProcessingCore),
    compliance: run(driverCompliancePlan),
  };
}

describe('the days of a report', () => {
  it.each(['UTC', 'Europe/Vienna', 'Asia/Kathmandu', 'America/Los_Angeles'])(
    'run from midnight to midnight in %s, and draw what their totals say',
    (timeZone) => {
      const days = daysOf(findingsOf('2026-03-01', '2026-03-31', timeZone));

      expect(days).toHaveLength(31);
      for (const day of days) {
        const drawn = day.stretches.filter(({ activityType }) => activityType === 'DRIVE');
        expect(day).toMatchObject(spanOfDays(day.totals.date, day.totals.date, timeZone));
        expect(drawn.reduce((sum, stretch) => sum + lengthMs(stretch), 0)).toBe(
          day.totals.driveSeconds * 1000,
        );
      }
    },
  );

  it('are shorter when the clocks go forward', () => {
    const [day] = daysOf(findingsOf('2026-03-29', '2026-03-29', 'Europe/Vienna'));

    expect(lengthMs(day)).toBe(23 * HOUR_MS);
  });

  it('carry each infringement, on every day that it touches', () => {
    const findings = findingsOf('2026-03-01', '2026-04-05', 'UTC');
    const marked = daysOf(findings).flatMap((day) =>
      day.marks.map(({ number }) => `${number} ${day.totals.date}`),
    );

    expect(findings.compliance.infringements.length).toBeGreaterThan(0);
    expect(marked).toEqual(
      findings.compliance.infringements.flatMap(({ from, to }, i) =>
        [...new Set([from, to].map((at) => at.slice(0, 10)))].map((date) => `${i + 1} ${date}`),
      ),
    );
  });
});

describe('the weeks of a report', () => {
  it('begin on Mondays, and those with no record are one', () => {
    const weeks = weeksOf(findingsOf('2026-01-01', '2026-03-10', 'UTC'));

    expect(weeks.map((week) => [clockIn('UTC').dates(week), week.blank])).toEqual([
      ['1 Jan – 1 Mar 2026', true],
      ['2 – 8 Mar 2026', false],
      ['9 – 10 Mar 2026', false],
    ]);
  });

  it('mark an infringement about a UTC week on that one local week', () => {
    const findings = findingsOf('2026-03-02', '2026-03-22', 'Europe/Vienna');
    findings.compliance.infringements = [{ from: '2026-03-09T00:00:00Z', to: '2026-03-16T00:00:00Z' }];

    expect(weeksOf(findings).map(({ marks }) => marks.length)).toEqual([0, 1, 0]);
  });
});
