import { readNotifications } from './read-notifications';
import { readTime } from './read-time';

const HEADER = 'trainNumber,eventType,stationCode,stationName,scheduledTime,actualTime,platform';
const ROW = 'RE 1,ARRIVAL,007,"Nord, tief",,2026-05-04T08:01:00+02:00,2a';
const CLEAN = `${HEADER}\n${ROW}\n`;
const MOVEMENT = {
  trainNumber: 'RE 1',
  stationCode: '007',
  stationName: 'Nord, tief',
  actualTime: '2026-05-04T06:01:00.000Z',
  platform: '2a',
};
const separatedBy = (separator) => CLEAN.replace(/,(?! tief)/g, separator);

it.each([
  ['clean', CLEAN, 2],
  ['with semicolons', separatedBy(';'), 2],
  ['with tabs', separatedBy('\t'), 2],
  ['with spaces around its commas', separatedBy(' , '), 2],
  ['with no-break spaces', CLEAN.replaceAll(' ', '\u00a0'), 2],
  ['with CRLF', CLEAN.replaceAll('\n', '\r\n'), 2],
  ['with CR', CLEAN.replaceAll('\n', '\r'), 2],
  ['under a title', `The 5" list, May\n\n${CLEAN}`, 4],
  ['under a separator hint', `sep=;\n${separatedBy(';')}`, 3],
  ['with empty rows', `${HEADER}\n,,,,,,\n\n${ROW},,\n \n`, 4],
  ['with its header repeated', `${HEADER}\n${CLEAN}`, 3],
  [
    'with other spellings',
    CLEAN.replace('trainNumber', 'Train Number')
      .replace('eventType', 'EVENT_TYPE')
      .replace('ARRIVAL', 'Arrival'),
    2,
  ],
  ['with a column of its own', `note,${HEADER}\nlate,${ROW}`, 2],
])('reads a file %s', (_, csv, row) => {
  expect(readNotifications(csv)).toEqual([{ row, operation: 'NotifyArrival', movement: MOVEMENT }]);
});

it.each([
  ['', 'there is no header row'],
  [CLEAN.replace('actualTime', 'time'), 'row 1: the header has no column actualTime'],
  [CLEAN.replace('platform', 'stationName'), 'row 1: the header has the column stationName twice'],
  [
    CLEAN + ROW.replace('ARRIVAL', 'PASS'),
    'row 3, column eventType: "PASS" is neither ARRIVAL nor DEPARTURE',
  ],
  [CLEAN + ROW.replace('007', ' '), 'row 3, column stationCode: a value is required'],
  [
    CLEAN + ROW.replace('05-04', '02-30'),
    'row 3, column actualTime: "2026-02-30T08:01:00+02:00" is an impossible date',
  ],
  [CLEAN.replaceAll('"', ''), 'row 2 has 8 cells and the header 7'],
  [
    `${CLEAN}RE 1,ARRIVAL,007,"Nord\n${ROW.replaceAll('"', '')}`,
    'row 3, column stationName: a quotation mark is never closed',
  ],
])('names the place of a mistake (%#)', (csv, message) => {
  expect(() => readNotifications(csv)).toThrow(message);
});

describe('a time', () => {
  it.each([
    '2026-05-14 8:01',
    '2026/05/14 08:01:00,000',
    '2026-05-14 08:01:00 +0200',
    '2026-05-14 06:01:00 UTC',
    '2026-05-14 06:01:00+00',
    '14.05.2026 08:01',
    '14/05/2026, 08:01',
    '5/14/2026 8:01:00 AM',
    '14-May-2026 08:01',
    'May 14, 2026 8:01\u202fam',
    'Thu, 14 May 2026 06:01:00 GMT',
  ])('may be spelled %s', (text) => {
    expect(readTime(text, { timeZone: 'Europe/Berlin' })).toBe('2026-05-14T06:01:00.000Z');
  });

  it('is left to the gateway when it has no zone', () => {
    expect(readTime('4.5.2026 12:30 AM', {})).toBe('2026-05-04T00:30:00');
  });

  it('follows the date order that was given', () => {
    expect(readTime('04/05/2026 08:01Z', { dateOrder: 'mdy' })).toBe('2026-04-05T08:01:00.000Z');
  });

  it.each([
    ['04/05/2026 08:01', '--date-order'],
    ['04.05.26 08:01', 'two-digit year'],
    ['2026-10-25 02:30', 'repeated in Europe/Berlin'],
    ['2026-05-14', 'is no date and time'],
    ['46156.33', 'is no date and time'],
  ])('is never guessed from %s', (text, message) => {
    expect(() => readTime(text, { timeZone: 'Europe/Berlin' })).toThrow(message);
  });
});
