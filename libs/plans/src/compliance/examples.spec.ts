import { readFileSync } from 'node:fs';
import { describeWithSharedData, sharedData } from '@trimodal/testing';
import { eventsOf, judge } from './test-schedules';

describeWithSharedData('the worked examples of the rules', () => {
  const lines = readFileSync(sharedData('road/rule-examples.jsonl'), 'utf8').trim().split('\n');

  it.each(lines.map((line) => JSON.parse(line)))('$id', (example) => {
    const events = eventsOf(example.activities, Date.parse(example.start), example.multiManning);
    const result = judge(events, { nightWindow: example.nightWindowUtc });

    const verdicts = result.infringements
      .filter(({ rule }) => example.checks.includes(rule))
      .map(({ rule, minutes, limit, severity }) => ({ rule, minutes, limit, severity }));
    expect(verdicts).toEqual(example.expected);
    if ('compensationOwedMinutes' in example) {
      expect(result.compensationOwedMinutes).toBe(example.compensationOwedMinutes);
    }
    if (example.dailyRest) expect(result.rests).toMatchObject([example.dailyRest]);
  });
});
