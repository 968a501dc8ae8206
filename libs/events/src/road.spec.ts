import { driverKeyOf, vehicleKeyOf } from './road';

it('gives a renewed card the key of the card before it', () => {
  expect(driverKeyOf(12, '1234567890123400')).toBe('12:12345678901234');
  expect(driverKeyOf(12, '1234567890123401')).toBe('12:12345678901234');
});

it('spells a plate one way, keeping letters of any alphabet', () => {
  expect(vehicleKeyOf(13, 'mü-ab 123 ')).toBe('13:MÜAB123');
});
