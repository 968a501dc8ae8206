import { nmeaRecordValues } from './nmea-records';

it('cuts NMEA text between lines, and loses no byte', () => {
  const text = Buffer.from('!AIVDM,1,1,,A,0,0*00\r\n'.repeat(10_000));
  const values = nmeaRecordValues(text);

  expect(values.map((value) => /^\n?!.*[\r\n]$/s.test(value.toString()))).toEqual([true, true, true, true]);
  expect(Buffer.concat(values).equals(text)).toBe(true);
});

it('cuts text that has no line break to the size of a record', () => {
  expect(nmeaRecordValues(Buffer.alloc(70_000)).map(({ length }) => length)).toEqual([65_536, 4464]);
});
