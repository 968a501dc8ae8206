import { decodeTachograph } from '..';
import { aCard, aDay, at, change, DATE } from '../fixtures';
import { encodeCard } from '../generate';
import { cardObject } from '../generate/encode-card';

const decode = (bytes) => decodeTachograph(bytes) as import('..').CardFile;
const days = ['2026-05-02', '2026-05-03', DATE].map((date) =>
  aDay(
    date,
    change('00:00', 'BREAK_REST'),
    change('06:00', 'DRIVE', { crew: true }),
    change('23:59', 'WORK', { slot: 'CO_DRIVER' }),
  ),
);
const madrid = { time: at('09:00'), accuracy: 9, latitude: 40.416667, longitude: -3.708333 };
const vehicle = { nation: 13, registration: 'HH-AB 123' };

describe('the ring of activities', () => {
  it.each([54, 61, 100])(
    'reads the same days wherever a ring of %i bytes wraps, even inside a header',
    (activityBytes) => {
      for (let oldestDayAt = 0; oldestDayAt < activityBytes; oldestDayAt++) {
        const card = decode(encodeCard(aCard({ days }, { generation: 'gen1', activityBytes, oldestDayAt })));

        expect([card.applications.gen1.days, card.warnings]).toEqual([days, []]);
      }
    },
  );

  it('holds no days on an unused card, and the newest on a full one', () => {
    expect(decode(encodeCard(aCard({})))).toMatchObject({
      applications: { gen2: { days: [] } },
      warnings: [],
    });
    expect(decode(encodeCard(aCard({ days }, { activityBytes: 53 }))).applications.gen2.days).toEqual(
      days.slice(1),
    );
  });

  it.each([0, 11, 19, 20, 0xfffe])(
    'keeps the days before one whose length is %i, and names its offset',
    (length) => {
      const bytes = encodeCard(aCard({ days }, { generation: 'gen1' }));
      const secondDay = bytes.indexOf(Buffer.from('050400', 'hex')) + 5 + 4 + 18;
      bytes.writeUInt16BE(length, secondDay + 2);

      expect(decode(bytes)).toMatchObject({
        applications: { gen1: { days: days.slice(0, 1) } },
        warnings: [{ offset: secondDay, message: expect.stringContaining(`(offset ${secondDay})`) }],
      });
    },
  );

  it('keeps the whole days of a download that breaks off', () => {
    const bytes = encodeCard(aCard({ days }));
    const offset = bytes.indexOf(Buffer.from('050400', 'hex'));
    const card = decode(bytes.subarray(0, offset + 5 + 4 + 18 + 18 + 14));

    expect(card.applications.gen1.days).toEqual(days.slice(0, 2));
    expect(card.warnings).toEqual([
      { offset, message: expect.stringContaining('breaks off inside file 0504') },
    ]);
  });
});

describe('a card', () => {
  it('gives back every kind of record', () => {
    const position = { ...madrid, authenticated: true };
    const content = {
      days,
      lastDownloadAt: at('20:00'),
      licence: { authority: 'Demo Authority', nation: 12, number: 'EL123456' },
      currentUse: { openedAt: at('05:00'), ...vehicle },
      lastControl: {
        type: 192,
        time: at('07:00'),
        card: { type: 3, nation: 17, number: 'CONTROL000000100' },
        ...vehicle,
        downloadFrom: at('00:00'),
        downloadTo: at('07:00'),
      },
      events: [{ type: 8, beganAt: at('01:00'), endedAt: at('01:05'), ...vehicle }],
      faults: [{ type: 0x35, beganAt: at('02:00'), endedAt: null, ...vehicle }],
      vehicles: [
        {
          odometerBeginKm: 1,
          odometerEndKm: null,
          firstUse: at('05:00'),
          lastUse: null,
          ...vehicle,
          blockCounter: 9876,
          vin: 'DEM00000000000001',
        },
      ],
      places: [{ time: at('09:00'), entryType: 1, country: 15, region: 3, odometerKm: 77, position: madrid }],
      specificConditions: [{ time: at('10:00'), type: 3 }],
      unitsUsed: [{ time: at('05:00'), manufacturer: 0xa1, device: 0, softwareVersion: '4072' }],
      gnssPositions: [{ time: at('09:00'), position: madrid, odometerKm: 77 }],
      placeAuthentications: [{ time: at('09:00'), authenticated: true }],
      gnssAuthentications: [{ time: at('09:00'), authenticated: false }],
      borderCrossings: [{ countryLeft: 17, countryEntered: 15, position, odometerKm: 70 }],
      loadOperations: [{ time: at('09:00'), operation: 3, position, odometerKm: 77 }],
      loadTypes: [{ time: at('05:00'), loadType: 1 }],
    };

    expect(decode(encodeCard(aCard(content)))).toMatchObject({
      ...aCard({}).holder,
      generation: 'gen2v2',
      applications: { gen2: content },
      warnings: [],
    });
  });

  it("reads a border crossing from the regulation's bytes, with a western longitude", () => {
    const crossing = Buffer.from('0000 11 0f 69f85ff0 09 009d3a fff29f 01 0186a0'.replaceAll(' ', ''), 'hex');
    const card = decode(
      Buffer.concat([encodeCard(aCard({}, { generation: 'gen2v1' })), cardObject(0x0528, 2, crossing)]),
    );

    expect(card.applications.gen2.borderCrossings).toEqual([
      {
        index: 0,
        countryLeft: 17,
        countryEntered: 15,
        odometerKm: 100_000,
        position: { ...madrid, time: '2026-05-04T08:59:28Z', authenticated: true },
      },
    ]);
  });

  it('skips an unknown tag by its length', () => {
    const card = decode(
      Buffer.concat([cardObject(0x7777, 0, Buffer.from('0504000000', 'hex')), encodeCard(aCard({ days }))]),
    );

    expect(card.applications.gen2.days).toEqual(days);
    expect(card.warnings).toEqual([
      { offset: 0, message: 'File 7777 is unknown and was skipped (offset 0)' },
    ]);
  });

  it.each(['Řidič', 'Şoför', 'Șofer', 'Водитель', 'Οδηγός', 'Vairuotojų', 'Водій ґ'])(
    'reads the name %s from its code page',
    (surname) => {
      expect(decode(encodeCard(aCard({}, { holder: { ...aCard({}).holder, surname } }))).surname).toBe(
        surname,
      );
    },
  );

  it.each([
    [2, 'Ř'],
    [16, 'Ű'],
    [80, 'ь'],
    [0, 'Ø'],
    [42, 'Ø'],
    [255, 'Ø'],
  ])('reads byte D8 of code page %i as %s, taking an unknown page for Latin-1', (page, letter) => {
    const bytes = encodeCard(aCard({}, { generation: 'gen1' }));
    bytes.set([page, 0xd8], bytes.indexOf('Driver 01') - 1);

    expect(decode(bytes).surname).toBe(`${letter}river 01`);
  });

  it('is refused if it is a workshop card, whose layouts differ', () => {
    const bytes = encodeCard(aCard({}));
    bytes[bytes.indexOf(Buffer.from('050100', 'hex')) + 5] = 2;

    expect(() => decode(bytes)).toThrow('is a workshop card');
  });
});
