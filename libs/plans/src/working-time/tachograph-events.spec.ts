import { runPlan } from '@trimodal/processing';
import { activity, DRIVER, interval, span, usage } from '../test-events';
import { DriverWorkingTimeProcessingCore } from './plan';

const LORRY = '13:DEMO1';
const UNIT = { sourceKind: 'VEHICLE_UNIT', extractionCode: 'VU_EVENT' };
const SHIFT = [...activity('DRIVE', '4 06:00', '4 10:00'), ...usage(LORRY, '4 06:00', '4 10:00')];

function recorded(type, from, to, fields = {}) {
  return interval(type, span(from, to), { eventDomain: 'TACHOGRAPH_EVENT', vehicleKey: LORRY, ...fields });
}

function listed(events, strategy = 'DRIVER') {
  const { partitionResults } = runPlan(DriverWorkingTimeProcessingCore, [...SHIFT, ...events], {
    period: span('4 00:00', '5 00:00'),
    partitioning: { strategy },
  });
  return Object.values(partitionResults)[0].result.tachographEvents;
}

it('gives a driver their own events, and the vehicle those of nobody too', () => {
  const events = [
    ...recorded('OVERSPEED', '4 07:00', '4 07:02', { ...UNIT, attributes: { speedKmh: 97 } }),
    ...recorded('DRIVING_WITHOUT_CARD', '4 10:05', '4 10:09', { ...UNIT, driverKey: undefined }),
  ];

  expect(listed(events)).toEqual([
    {
      eventType: 'OVERSPEED',
      startedAt: '2026-05-04T07:00:00Z',
      endedAt: '2026-05-04T07:02:00Z',
      durationSeconds: 120,
      vehicleKey: LORRY,
      maxSpeedKmh: 97,
    },
  ]);
  expect(listed(events, 'VEHICLE').map(({ eventType, driverKey }) => [eventType, driverKey])).toEqual([
    ['OVERSPEED', DRIVER],
    ['DRIVING_WITHOUT_CARD', undefined],
  ]);
});

it('lists once what both the card and the unit recorded, with the end that either knows', () => {
  const [onCard] = recorded('POWER_CUT', '4 08:00', '4 08:00');

  expect(listed([onCard])).toMatchObject([{ durationSeconds: 0, open: true }]);
  expect(listed([onCard, ...recorded('POWER_CUT', '4 08:00', '4 08:10', UNIT)])).toMatchObject([
    { durationSeconds: 600, open: undefined },
  ]);
});

it('clips to the period, and keeps an event that takes no time at its very start', () => {
  const events = [
    ...recorded('CARD_FAULT', '3 22:00', '4 00:00'),
    ...recorded('POWER_CUT', '3 23:00', '4 01:00'),
    ...recorded('TIME_OVERLAP', '4 00:00', '4 00:00'),
    ...recorded('CARD_CONFLICT', '5 00:00', '5 00:00'),
  ];

  expect(listed(events)).toMatchObject([
    { eventType: 'POWER_CUT', durationSeconds: 3600, fullDurationSeconds: 7200 },
    { eventType: 'TIME_OVERLAP', durationSeconds: 0 },
  ]);
});
