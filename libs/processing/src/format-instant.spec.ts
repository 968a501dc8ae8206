import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { formatInstant } from './format-instant';

it('writes what Date writes, without zero milliseconds', () =>
  fc.assert(
    fc.property(fc.date({ noInvalidDate: true }), fc.boolean(), (date, wholeSecond) => {
      if (wholeSecond) date.setUTCMilliseconds(0);
      expect(formatInstant(date.getTime())).toBe(date.toISOString().replace('.000Z', 'Z'));
    }),
    SEEDED,
  ));
