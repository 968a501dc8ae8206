import { tempDir } from '@trimodal/testing';
import { Progress } from './progress';

const dir = tempDir();

it('goes on where the last start left off, repeats a failed round, and makes up for only so long a pause', async () => {
  const send = jest.fn().mockResolvedValue(undefined);
  const stream = { name: 'a', pastMs: 10_000, everyMs: 1000, send };

  await new Progress(dir).advance(stream, 100_500);
  await new Progress(dir).advance(stream, 100_900);
  send.mockRejectedValueOnce(new Error('down'));
  await expect(new Progress(dir).advance(stream, 102_000)).rejects.toThrow('down');
  await new Progress(dir).advance(stream, 103_000);
  await new Progress(dir).advance(stream, 200_000);

  expect(send.mock.calls.map(([{ fromMs, toMs }]) => [fromMs / 1000, toMs / 1000])).toEqual([
    [90, 100],
    [100, 102],
    [100, 103],
    [190, 200],
  ]);
});
