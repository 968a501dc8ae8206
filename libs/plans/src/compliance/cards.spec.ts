import { readFileSync } from 'node:fs';
import { toRuntimeEvent } from '@trimodal/events';
import { decodeTachograph, toEvents } from '@trimodal/tachograph';
import { generateFleet } from '@trimodal/tachograph/generate';
import { describeWithSharedData, sharedData } from '@trimodal/testing';
import { judge } from './test-schedules';

const judgeCard = (bytes) => judge(toEvents(decodeTachograph(bytes)).map(toRuntimeEvent));

describe('generated cards', () => {
  const fleet = { drivers: 6, from: '2026-03-01', to: '2026-05-10' };

  it('shows nothing against lawful drivers', () => {
    for (const driver of generateFleet(fleet).drivers) {
      const { infringements, rests, compensationOwed } = judgeCard(driver.cardFile());

      expect({ infringements, compensationOwed }).toEqual({ infringements: [], compensationOwed: [] });
      expect(rests.length).toBeGreaterThan(40);
    }
  });

  it('finds each planted offence, and nothing else', () => {
    for (const driver of generateFleet({ ...fleet, infringements: true }).drivers) {
      const found = judgeCard(driver.cardFile()).infringements.map(({ rule, from, to }) => ({
        offence: rule,
        from,
        to,
      }));

      expect(found).toEqual(
        driver.offences.filter(({ offence }) => offence === 'break' || offence === 'daily-rest'),
      );
    }
  });
});

describeWithSharedData('a real card', () => {
  const card = readFileSync(sharedData('road/ddd/card-gen1-wrapped.ddd'));

  // Five months of local deliveries: little driving, long rests, and in summer some days of work with few breaks.
  it('breaks only the rules on breaks from work', () => {
    const { infringements, compensationOwed } = judgeCard(card);

    expect(infringements.map(({ from, rule, minutes }) => `${from.slice(5, 10)} ${rule} ${minutes}`)).toEqual(
      [
        '06-06 wtd-consecutive 518',
        '06-18 wtd-consecutive 397',
        '06-19 wtd-consecutive 433',
        '07-09 wtd-consecutive 386',
        '07-25 wtd-consecutive 393',
        '08-05 wtd-consecutive 571',
        '08-05 wtd-break 0',
        '08-07 wtd-consecutive 435',
        '08-13 wtd-consecutive 448',
        '08-13 wtd-break 38',
        '08-14 wtd-consecutive 518',
        '08-14 wtd-break 31',
        '08-19 wtd-consecutive 370',
        '08-26 wtd-consecutive 392',
        '08-28 wtd-consecutive 385',
      ],
    );
    expect(compensationOwed).toEqual([]);
  });
});
