import { isOutage } from './errors';

const coded = (code) => Object.assign(new Error('failed'), { code });

it.each(['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'ENETUNREACH', '57P01'])(
  'takes %s for an outage',
  (code) => {
    expect(isOutage(coded(code))).toBe(true);
  },
);

it.each(['23505', '22021', 'ENOENT'])('takes %s for no outage', (code) => {
  expect(isOutage(coded(code))).toBe(false);
});
