import { formatBytes } from './format';

it.each([
  [0, '0 B'],
  [999, '999 B'],
  [1254, '1.25 kB'],
  [999_600, '1 MB'],
  [12_345_678_901, '12.3 GB'],
])('writes %d bytes as %s', (bytes, text) => {
  expect(formatBytes(bytes)).toBe(text.replace(' ', '\u00a0'));
});
