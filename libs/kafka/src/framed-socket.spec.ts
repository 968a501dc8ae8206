import { SEEDED } from '@trimodal/testing';
import fc from 'fast-check';
import { Frames } from './framed-socket';

function frameOf(length, fill) {
  const frame = Buffer.alloc(4 + length, fill);
  frame.writeUInt32BE(length);
  return frame;
}

it('gives the same frames however the bytes arrive', () =>
  fc.assert(
    fc.property(
      fc.array(fc.oneof(fc.nat(8), fc.nat(40_000)), { maxLength: 8 }),
      fc.array(fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 500, max: 70_000 })), {
        minLength: 1,
      }),
      (lengths, reads) => {
        const sent = lengths.map((length, index) => frameOf(4 + length, index + 1));
        const [bytes, received] = [Buffer.concat(sent), []];
        const frames = new Frames((frame) => received.push(frame));

        for (let at = 0, turn = 0; at < bytes.length; turn++) {
          const count = bytes.copy(frames.room(), 0, at, at + reads[turn % reads.length]);
          frames.took(count);
          at += count;
        }

        expect(received.map(({ length }) => length)).toEqual(sent.map(({ length }) => length));
        expect(Buffer.concat(received).equals(bytes)).toBe(true);
      },
    ),
    SEEDED,
  ));

it.each(['HTTP/1.1 400 Bad Request', '\x15\x03\x03\x00\x02\x02\x50'])('refuses the answer %j', (text) => {
  const frames = new Frames(() => undefined);

  expect(frames.took(frames.room().write(text, 'latin1'))).toBe(false);
});
