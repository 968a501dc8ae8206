import { decodeTachograph, summarize, toEvents } from '..';
import { aCard, aCardId, aCycle, aDay, at, aUnit, change, DATE, eventsIn, intervalsIn } from '../fixtures';
import { encodeCard, encodeUnit } from '../generate';

const OUT = { cardInserted: false };
const BY_HAND = { cardInserted: false, crew: true };
const CO = { slot: 'CO_DRIVER' as const };
const vehicle = { nation: 13, registration: 'HH-AB 123' };
const lisbon = { time: at('09:00'), accuracy: 9, latitude: 38.7, longitude: -9.15 };
const cardOn = (changes, rest = {}) => encodeCard(aCard({ days: [aDay(DATE, ...changes)], ...rest }));
const activities = (bytes, detail?) => intervalsIn(bytes, 'DRIVER_ACTIVITY', detail);

describe("a card's activities", () => {
  it('are START and END pairs in the vehicle of the time, once although both applications hold them', () => {
    const use = {
      ...vehicle,
      firstUse: at('06:00:40'),
      lastUse: at('08:00:10'),
      odometerBeginKm: 10,
      odometerEndKm: 150,
      blockCounter: 1,
    };
    const bytes = cardOn(
      [change('00:00', 'WORK', OUT), change('06:00', 'DRIVE'), change('08:00', 'WORK', OUT)],
      { vehicles: [use] },
    );
    const common = {
      provider: 'TACHOGRAPH',
      sourceFamily: 'TACHOGRAPH_FILE_SESSION',
      sourceKind: 'DRIVER_CARD',
      extractionCode: 'CARD_ACTIVITY',
      sourceRowId: '12:1234567890123400/1777874400/DRIVE',
      revision: Date.parse(at('08:00')) / 60_000,
      eventDomain: 'DRIVER_ACTIVITY',
      eventType: 'DRIVE',
      driverKey: '12:12345678901234',
      vehicleKey: '13:HHAB123',
      cardSlot: 'DRIVER',
      attributes: { crew: false, manualEntry: false, downloadLastRecordAt: at('08:00') },
    };

    expect(eventsIn(bytes, 'DRIVER_ACTIVITY')).toEqual([
      { ...common, lifecycle: 'START', occurredAt: at('06:00') },
      { ...common, lifecycle: 'END', occurredAt: at('08:00') },
    ]);
    expect(eventsIn(bytes, 'VEHICLE_USAGE')).toMatchObject([
      { occurredAt: at('06:00:40'), odometerKm: 10, vehicleKey: '13:HHAB123' },
      { occurredAt: at('08:00:10'), odometerKm: 150 },
    ]);
  });

  it('tell a manual entry from a crew, and leave the last open', () => {
    const bytes = cardOn([
      change('00:00', 'BREAK_REST', BY_HAND),
      change('06:00', 'DRIVE', { crew: true }),
      change('09:00', 'WORK'),
    ]);
    const flags = ({ attributes }) =>
      Object.keys(attributes)
        .filter((name) => attributes[name] === true)
        .join();

    expect(activities(bytes, flags)).toEqual([
      'BREAK_REST 00:00..06:00 manualEntry',
      'DRIVE 06:00..09:00 crew',
      'WORK 09:00.. open',
    ]);
  });

  it('never overlap where the clocks of two units differ', () => {
    const bytes = cardOn([
      change('00:00', 'WORK'),
      change('15:01', 'WORK', OUT),
      change('14:53', 'BREAK_REST'),
      change('14:56', 'DRIVE'),
      change('15:17', 'WORK', OUT),
    ]);

    expect(activities(bytes)).toEqual(['WORK 00:00..15:01', 'DRIVE 15:01..15:17']);
  });

  it('take each date from the application that recorded more of it, and leave a missing day unknown', () => {
    const gen1 = [
      aDay('2026-05-01', change('00:00', 'WORK')),
      aDay(DATE, change('00:00', 'DRIVE'), change('02:00', 'WORK'), change('03:00', 'WORK', OUT)),
    ];
    const gen2 = [
      aDay('2026-05-02', change('00:00', 'AVAILABILITY')),
      aDay(
        DATE,
        change('00:00', 'BREAK_REST', BY_HAND),
        change('02:00', 'WORK'),
        change('03:00', 'WORK', OUT),
      ),
    ];

    expect(activities(encodeCard(aCard({ days: gen1 }, { gen2: { days: gen2 } })))).toEqual([
      'WORK 2026-05-01T00:00..2026-05-02T00:00',
      'AVAILABILITY 2026-05-02T00:00..2026-05-03T00:00',
      'DRIVE 00:00..02:00',
      'WORK 02:00..03:00',
    ]);
  });

  it("keep the driver's key over a renewal, without colliding with the old card's records", () => {
    const [old, renewed] = ['1234567890123400', '1234567890123401'].map((cardNumber) => {
      const card = aCard(
        { days: [aDay(DATE, change('00:00', 'WORK'))] },
        { holder: { ...aCard({}).holder, cardNumber } },
      );
      return eventsIn(encodeCard(card), 'DRIVER_ACTIVITY')[0];
    });

    expect(renewed.driverKey).toBe(old.driverKey);
    expect(renewed.sourceRowId).not.toBe(old.sourceRowId);
  });
});

describe('specific conditions', () => {
  const day = [
    change('00:00', 'DRIVE'),
    change('01:00', 'BREAK_REST'),
    change('09:00', 'DRIVE'),
    change('12:00', 'WORK', OUT),
  ];

  it.each([
    ['a crossing with both marks', { '00:50': 3, '09:05': 4 }, ['FERRY_TRAIN 00:50..09:05']],
    ['a single ferry mark, until the next driving', { '01:02': 3 }, ['FERRY_TRAIN 01:02..09:00']],
    [
      'a crossing that "out of scope" ends',
      { '01:02': 3, '02:00': 1, '03:00': 2 },
      ['FERRY_TRAIN 01:02..02:00', 'OUT_OF_SCOPE 02:00..03:00'],
    ],
    ['"out of scope" until the card is withdrawn', { '08:00': 1 }, ['OUT_OF_SCOPE 08:00..12:00']],
    ['an end whose beginning is gone', { '03:00': 2, '04:00': 4 }, []],
  ])('%s', (_, marks, expected) => {
    const specificConditions = Object.entries(marks).map(([clock, type]) => ({ time: at(clock), type }));

    expect(intervalsIn(cardOn(day, { specificConditions }), 'SPECIFIC_CONDITION')).toEqual(expected);
  });
});

it("gives a card's places, positions, borders, loads, events and faults", () => {
  const located = { time: at('09:00'), position: lisbon, odometerKm: 77 };
  const bytes = cardOn([], {
    places: [{ ...located, entryType: 3, country: 39, region: 0 }],
    gnssPositions: [
      located,
      { ...located, time: at('12:00'), position: { ...lisbon, latitude: null, longitude: null } },
    ],
    gnssAuthentications: [{ time: at('09:00'), authenticated: true }],
    borderCrossings: [{ ...located, countryLeft: 15, countryEntered: 39 }],
    loadOperations: [{ ...located, operation: 2, odometerKm: null }],
    events: [{ type: 8, beganAt: at('01:00'), endedAt: at('01:05'), ...vehicle }],
    faults: [0x31, 0x35].map((type) => ({ type, beganAt: at('02:00'), endedAt: at('01:00'), ...vehicle })),
  });
  const where = {
    lifecycle: 'SNAPSHOT',
    occurredAt: at('09:00'),
    latitude: 38.7,
    longitude: -9.15,
    odometerKm: 77,
  };

  expect(eventsIn(bytes, 'PLACE')).toMatchObject([
    { ...where, eventType: 'WORK_PERIOD_END', country: 'PT', attributes: { manualEntry: true } },
  ]);
  expect(eventsIn(bytes, 'POSITION')).toMatchObject([{ ...where, attributes: { authenticated: true } }]);
  expect(eventsIn(bytes, 'BORDER_CROSSING')).toMatchObject([
    { ...where, country: 'PT', attributes: { countryLeft: 'ES' } },
  ]);
  expect(eventsIn(bytes, 'LOAD_UNLOAD')).toMatchObject([
    { ...where, eventType: 'UNLOAD', odometerKm: undefined },
  ]);
  expect(intervalsIn(bytes, 'TACHOGRAPH_EVENT')).toEqual([
    'POWER_CUT 01:00..01:05',
    'EQUIPMENT_FAULT 02:00..02:00',
    'EQUIPMENT_FAULT 02:00..02:00',
  ]);
});

describe.each(['gen1', 'gen2v2'] as const)('a %s unit', (generation) => {
  const unit = (records) => encodeUnit(aUnit(records, generation));
  const who = ({ driverKey, vehicleKey }) => driverKey?.slice(0, 4) ?? vehicleKey;

  it('counts minutes from midnight on a day dated 23:59:59, and gives driving without a card to the vehicle', () => {
    const changes = [
      change('00:00', 'BREAK_REST', OUT),
      change('06:00', 'DRIVE', OUT),
      change('00:00', 'AVAILABILITY', { ...CO, ...OUT }),
    ];

    expect(activities(unit({ changes }), who)).toEqual([
      'BREAK_REST 00:00..06:00 13:HHAB123',
      'DRIVE 06:00..2026-05-05T00:00 13:HHAB123',
    ]);
  });

  it("gives each slot's activities to the card in it, and ends the last at the download", () => {
    const bytes = unit({
      downloadedAt: [at('10:30:15')],
      cardCycles: [
        aCycle(aCardId(1), '06:00:20', '08:00:10'),
        aCycle(aCardId(2), '08:00:50', null),
        aCycle(aCardId(3), '07:00:59', '09:00:01', CO),
      ],
      changes: [
        change('06:00', 'WORK'),
        change('07:00', 'AVAILABILITY', CO),
        change('08:30', 'DRIVE'),
        change('09:00', 'BREAK_REST', { ...CO, ...OUT }),
      ],
    });

    expect(activities(bytes, who)).toEqual([
      'WORK 06:00..08:00 13:1',
      'AVAILABILITY 07:00..09:00 13:3',
      'WORK 08:00..08:30 13:2',
      'DRIVE 08:30..10:30:15 13:2',
    ]);
    expect(intervalsIn(bytes, 'VEHICLE_USAGE', who).at(-1)).toBe('CARD_IN_VEHICLE 08:00:50..10:30:15 13:2');
  });

  it.each([2, 3, 4])('makes no driver of a workshop, control or company card (type %i) in a slot', (type) => {
    const bytes = unit({
      cardCycles: [aCycle(aCardId(9, type), '06:00', '07:00')],
      changes: [change('06:00', 'WORK'), change('07:00', 'WORK', OUT)],
    });
    const file = decodeTachograph(bytes);

    expect(file).toMatchObject({ days: [{ cardCycles: [{ card: { type } }] }] });
    expect(summarize(file).drivers).toEqual([]);
    expect(new Set(toEvents(file).map(who))).toEqual(new Set(['13:HHAB123']));
  });

  it('takes an all-ones odometer as not set', () => {
    const cardCycles = [aCycle(aCardId(1), '06:00', '07:00', { odometerAtWithdrawalKm: 0xffffff })];

    expect(
      toEvents(decodeTachograph(unit({ cardCycles, odometerKm: [0xffffff] }))).map(
        ({ odometerKm }) => odometerKm,
      ),
    ).toEqual([1000, undefined]);
    expect(eventsIn(unit({}), 'ODOMETER')).toMatchObject([{ occurredAt: at('23:59:59'), odometerKm: 1100 }]);
  });

  it('gives an event once that is stored for several purposes', () => {
    const overspeed = {
      type: 7,
      beganAt: at('06:00'),
      endedAt: at('06:02'),
      maxSpeedKmh: 104,
      averageSpeedKmh: 96,
      driverCard: aCardId(1),
      similarEvents: 1,
    };
    const bytes = unit({ overspeeds: [4, 5].map((purpose) => ({ ...overspeed, purpose })) });

    expect(
      intervalsIn(bytes, 'TACHOGRAPH_EVENT', (start) => `${who(start)} ${start.attributes.speedKmh}`),
    ).toEqual(['OVERSPEED 06:00..06:02 13:1 104']);
  });
});
