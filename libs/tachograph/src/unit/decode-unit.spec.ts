import { decodeTachograph, summarize } from '..';
import { aCardId, aCycle, at, aUnit, change } from '../fixtures';
import { encodeUnit } from '../generate';
import { SECTIONS } from './unit-layouts';

const decode = (bytes) => decodeTachograph(bytes) as import('..').UnitFile;
const changes = [change('00:00', 'BREAK_REST'), change('06:00', 'DRIVE')];

it.each([
  ['cardCycles', 129, 131, 131],
  ['places', 28, 40, 41],
  ['faults', 82, 90, 90],
  ['events', 83, 91, 91],
  ['overspeeds', 31, 32, 32],
  ['timeAdjustments', 98, 99, 99],
  ['companyLocks', 98, 99, 99],
  ['controls', 31, 32, 32],
  ['previousDownload', 58, 59, 59],
  ['speeds', 64, 64, 64],
])("lays out %s in the regulation's sizes", (name, ...sizes) => {
  expect(['gen1', 'gen2v1', 'gen2v2'].map((generation) => SECTIONS[name].layout.size(generation))).toEqual(
    sizes,
  );
});

describe.each(['gen1', 'gen2v1', 'gen2v2'] as const)('a %s unit', (generation) => {
  it('gives back its events, faults, speeds and controls', () => {
    const head = { purpose: 1, beganAt: at('06:00'), endedAt: at('06:03'), driverCard: aCardId(1) };
    const cards = { coDriverCard: null, driverCardAtEnd: aCardId(2), coDriverCardAtEnd: null };
    const records = {
      faults: [{ type: 0x35, ...head, ...cards }],
      events: [{ type: 8, ...head, ...cards, similarEvents: 2 }],
      overspeeds: [{ type: 7, ...head, maxSpeedKmh: 104, averageSpeedKmh: 96, similarEvents: 1 }],
      timeAdjustments: [
        {
          oldTime: at('01:00'),
          newTime: at('01:04'),
          workshopName: 'Demo',
          workshopAddress: 'Yard',
          workshopCard: aCardId(3, 2),
        },
      ],
      speeds: [{ time: at('06:00'), speedsKmh: Array.from({ length: 60 }, (_, second) => second + 70) }],
      controls: [{ type: 64, time: at('07:00'), card: aCardId(4, 3), downloadFrom: null, downloadTo: null }],
    };

    expect(decode(encodeUnit(aUnit({ ...records, changes }, generation)))).toMatchObject({
      ...records,
      generation,
      registration: 'HH-AB 123',
      days: [{ date: '2026-05-04', changes }],
      warnings: [],
    });
  });

  it.each(['7600', '7600010203', '7611aabbccdd', 'ffff'])(
    'keeps what comes before the stray bytes %s',
    (stray) => {
      const bytes = encodeUnit(aUnit({ changes }, generation));

      expect(decode(Buffer.concat([bytes, Buffer.from(stray, 'hex')]))).toMatchObject({
        days: [{ changes }],
        warnings: [{ offset: bytes.length }],
      });
    },
  );

  it('leaves out a day that is cut short, whose last activity would run to midnight', () => {
    const { blocks } = aUnit({ changes }, generation);
    const [overview, withDay] = [1, 2].map((count) =>
      encodeUnit({ generation, blocks: blocks.slice(0, count) }),
    );

    expect(decode(withDay.subarray(0, -1))).toMatchObject({
      vin: 'DEM00000000000001',
      days: [],
      warnings: [{ offset: overview.length }],
    });
  });
});

it('steps by the declared size of second-generation records, and over arrays of an unknown type', () => {
  const arrays = [
    '7632',
    '06 0004 0001 69f7e180',
    'e0 0003 0002 767676767676',
    '01 0004 0002 0000ffff 1968ffff',
    '08 0002 0001 0000',
  ];

  expect(decode(Buffer.from(arrays.join('').replaceAll(' ', ''), 'hex'))).toMatchObject({
    days: [{ date: '2026-05-04', changes }],
    warnings: [],
  });
});

describe("a unit's vehicle", () => {
  const summaryOf = (records, generation) => summarize(decode(encodeUnit(aUnit(records, generation))));

  it('takes the nation that Gen2 v1 leaves out from another record of the same plate', () => {
    const previousVehicle = { nation: 40, registration: 'HH-AB 123', withdrawnAt: at('01:00') };

    expect(
      summaryOf({ cardCycles: [aCycle(aCardId(1), '05:00', '06:00', { previousVehicle })] }, 'gen2v1'),
    ).toMatchObject({ vehicleKey: '40:HHAB123', warnings: [] });
  });

  it('says so where the nation is a guess', () => {
    expect(summaryOf({ cardCycles: [aCycle(aCardId(1), '05:00', '06:00')] }, 'gen2v1').warnings).toEqual([
      expect.stringContaining('taken to be 13:HHAB123'),
    ]);
  });

  it('goes by its VIN until it has a plate', () => {
    expect(
      summaryOf({ registration: [{ nation: 13, registration: '?????????????' }] }, 'gen1').vehicleKey,
    ).toBe('13:DEM00000000000001');
  });
});
