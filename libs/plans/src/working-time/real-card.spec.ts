import { readFileSync } from 'node:fs';
import { toRuntimeEvent } from '@trimodal/events';
import { runPlan } from '@trimodal/processing';
import { decodeTachograph, toEvents } from '@trimodal/tachograph';
import { describeWithSharedData, sharedData } from '@trimodal/testing';
import { DriverWorkingTimeProcessingCore } from './plan';

const FIELDS = { DRIVE: 'drive', WORK: 'work', AVAILABILITY: 'availability', BREAK_REST: 'breakRest' };

/** Each change lasts until the next. With the card out, only what was entered by hand is known. */
function secondsOf(changes, endMinute) {
  const seconds = { driveSeconds: 0, workSeconds: 0, availabilitySeconds: 0, breakRestSeconds: 0 };
  changes.forEach(([minute, activity, , enteredByHand, cardInserted], index) => {
    const until = changes[index + 1]?.[0] ?? endMinute;
    if (cardInserted || enteredByHand) seconds[`${FIELDS[activity]}Seconds`] += (until - minute) * 60;
  });
  return seconds;
}

describeWithSharedData('a real driver card', () => {
  const read = (ending) => readFileSync(sharedData(`road/ddd/card-gen1-wrapped.${ending}`));
  const { days } = JSON.parse(read('expected.json').toString()).applications.gen1;
  const eventsOf = (family) => toEvents(decodeTachograph(read('ddd')), family).map(toRuntimeEvent);
  const period = { startMs: Date.parse('2025-04-15'), endMs: Date.parse('2025-09-13') };
  const resultOf = (events) =>
    Object.values(runPlan(DriverWorkingTimeProcessingCore, events, { period }).partitionResults)[0].result;
  const differingDays = (result) => {
    const computed = new Map(result.days.map((day) => [day.date, day]));
    return days
      .filter((day) => day.ordered)
      .map((day) => {
        // The card's last activity is still open, and is not counted to midnight.
        const endMinute = day === days.at(-1) ? day.changes.at(-1)[0] : 24 * 60;
        return { expected: secondsOf(day.changes, endMinute), computed: computed.get(day.date) };
      })
      .filter(({ expected, computed }) =>
        Object.keys(expected).some((key) => expected[key] !== computed[key]),
      );
  };

  it('gives the daily totals that its changes imply', () => {
    const result = resultOf(eventsOf('TACHOGRAPH_FILE_SESSION'));
    const recorded = new Set(days.map((day) => day.date));

    expect(differingDays(result)).toEqual([]);
    expect(result.days.filter((day) => !recorded.has(day.date)).map((day) => day.unknownSeconds)).toEqual(
      Array(151 - 145).fill(86_400),
    );
  });

  it('counts nothing twice when a database holds the same card', () => {
    const once = eventsOf('TACHOGRAPH_FILE_SESSION');

    expect(resultOf([...once, ...eventsOf('TACHOGRAPH_DB')]).days).toEqual(resultOf(once).days);
  });
});
