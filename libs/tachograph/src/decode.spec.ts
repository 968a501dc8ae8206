import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { decodeTachograph, MAX_FILE_BYTES, readRootKeys, summarize, toEvents, UnreadableFileError } from '.';
import { createAuthority, generateFleet } from './generate';

const { signers, rootKeyFiles } = createAuthority();
const rootKeys = readRootKeys(rootKeyFiles);

it.each([
  ['nothing', Buffer.alloc(0)],
  ['a text', Buffer.from('date;driver;hours\n'.repeat(5000))],
  ['a text that begins like a unit', Buffer.from('vehicle;plate\n'.repeat(100))],
  ['zeros', Buffer.alloc(100_000)],
  ['ones', Buffer.alloc(100_000, 0xff)],
  ['a PDF', Buffer.from(`%PDF-1.7\n${'x'.repeat(30_000)}`)],
  ['too many parts', Buffer.alloc(100_000, '050400000100', 'hex')],
  ['too many records', Buffer.alloc(1_000_000, `7632010002ffff${'1968'.repeat(0xffff)}0800000000`, 'hex')],
  ['too many bytes', Buffer.alloc(MAX_FILE_BYTES + 1, '050400000100', 'hex')],
])('refuses %s', (_, bytes) => {
  expect(() => decodeTachograph(bytes)).toThrow(UnreadableFileError);
  expect(() => decodeTachograph(bytes)).toThrow('not a tachograph download');
});

it('says that a zip archive must be unpacked', () => {
  expect(() => decodeTachograph(Buffer.from('PK\x03\x04\x14\0\0\0'))).toThrow(/zip archive.*unpack it/);
});

/** Damage is refused, or gives events that the hub can store and count. */
function faultsIn(bytes) {
  let file;
  try {
    file = decodeTachograph(bytes, rootKeys);
  } catch (error) {
    return error instanceof UnreadableFileError ? [] : [error];
  }
  const events = toEvents(file);
  const faults: unknown[] = /\\u0000|NaN|undefined/.exec(JSON.stringify([summarize(file), events])) ?? [];
  const seen = new Set();
  const busyUntil = new Map();
  const starts = new Map();
  for (const event of events) {
    const { sourceRowId, lifecycle, occurredAt, eventDomain, cardSlot } = event;
    if (seen.has(sourceRowId + lifecycle) || !(event.driverKey ?? event.vehicleKey)) faults.push(event);
    seen.add(sourceRowId + lifecycle);
    if (lifecycle === 'START') starts.set(sourceRowId, occurredAt);
    if (lifecycle !== 'END') continue;
    if (!starts.has(sourceRowId)) faults.push(event);
    if (eventDomain !== 'DRIVER_ACTIVITY') continue;
    const lane = file.kind === 'vu' && cardSlot;
    if (starts.get(sourceRowId) < (busyUntil.get(lane) ?? '')) faults.push(event);
    busyUntil.set(lane, occurredAt);
  }
  return faults;
}

describe.each(['gen1', 'gen2v2'] as const)('altered %s files', (generation) => {
  const { drivers, vehicles } = generateFleet({
    drivers: 1,
    from: '2026-05-04',
    to: '2026-05-06T12:00:00Z',
    generation,
  });

  it.each([
    ['card', drivers[0].cardFile],
    ['unit', vehicles[0].unitFile],
  ])('of a %s never crash the reader, nor give overlapping time', (_, fileOf) => {
    const [plain, signed] = [fileOf(), fileOf({ signers })];
    // Most of a card is empty slots, so the changes go where its data is.
    const used = [...plain.keys()].filter((offset) => plain[offset] !== 0 || plain[offset + 1] !== 0);
    const edits = fc.array(fc.tuple(fc.noBias(fc.nat(used.length - 1)), fc.nat(255)), { maxLength: 12 });

    return fc.assert(
      fc.property(
        edits,
        fc.option(fc.noBias(fc.nat(plain.length)), { freq: 2 }),
        fc.nat(9),
        (changes, cut, turn) => {
          const bytes = Buffer.from((turn === 5 ? signed : plain).subarray(0, cut ?? undefined));
          for (const [index, value] of changes) bytes[used[index]] = value;
          expect(faultsIn(bytes)).toEqual([]);
        },
      ),
      SEEDED,
    );
  });
});
