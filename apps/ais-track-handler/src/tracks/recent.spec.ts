import { AisDecoder } from '@trimodal/ais';
import { encodeMessage } from '@trimodal/ais/generate';
import { MAX_RECENT_BYTES, recentOf, remember } from './recent';

function entry(second, messageType = 1, bytes = 400) {
  const value = encodeMessage({ messageType, mmsi: 219004321 }).join('\n');
  const { packed } = new AisDecoder(null, { pack: true }).decode({ value, timeMs: (1 + second) * 1000 });
  return recentOf(messageType, bytes, packed[0]);
}
const keep = (entries, limit) => entries.reduce((recent, added) => remember(recent, added, limit), []);

it('keeps the newest messages and the newest of each type, oldest first', () => {
  const entries = [entry(0, 5), entry(1, 5), entry(2), entry(3), entry(6), entry(5), entry(4)];

  expect(keep(entries, 2)).toEqual([entry(1, 5), entry(5), entry(6)]);
});

it('keeps no more than fit in a record', () => {
  const tenth = MAX_RECENT_BYTES / 10 - 1;
  const entries = Array.from({ length: 12 }, (_, second) => entry(second, second === 0 ? 5 : 1, tenth));

  expect(keep(entries, Infinity)).toEqual([entries[0], ...entries.slice(-9)]);
});
