import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS, formatInstant, HOUR_MS } from '@trimodal/processing';
import { type Fleet, generateFleet } from '@trimodal/tachograph/generate';
import { command, type Hub, lineCount, type Probe } from './probe';

/** The commands that need no hub. */
export function commandProbes({ box, seed, sized }: Hub, { drivers }: Fleet): Probe[] {
  const cards = drivers.slice(0, sized(5)).map((driver, n) => {
    const path = join(box.dir, `${n}.ddd`);
    writeFileSync(path, driver.cardFile());
    return path;
  });
  const days = sized(31);
  const [driver] = generateFleet({
    drivers: 1,
    seed,
    from: formatInstant(Date.now() - days * DAY_MS),
    to: formatInstant(Date.now()),
  }).drivers;
  const card = driver.cardFile();

  const drives = sized(25_000);
  const activity = (n: number): object => ({
    type: 'DriverWorkingTimeTimelineInputEvent',
    event: {
      subjectKey: 'a',
      activityType: n % 2 ? 'WORK' : 'DRIVE',
      startMs: 3 * n * HOUR_MS,
      durationSeconds: 9000,
    },
  });
  const timeline = Array.from({ length: 2 * drives }, (_, n) => JSON.stringify(activity(n))).join('\n');

  const prints = (args: string[], wanted: string, input?: Buffer) => async (): Promise<void> =>
    assert.ok((await command(box, args, { input })).includes(wanted));
  return [
    { name: 'trimodal keys create', run: prints(['keys', 'create'], 'hash') },
    { name: 'trimodal settings', run: prints(['settings'], 'TRIMODAL_ROAD_PORT') },
    {
      name: 'trimodal tacho decode',
      work: [days, 'days'],
      run: prints(['tacho', 'decode'], driver.cardNumber, card),
    },
    {
      name: 'trimodal tacho report',
      work: [cards.length, 'driver-months'],
      run: prints(['tacho', 'report', '-o', '-', ...cards], drivers[cards.length - 1].cardNumber),
    },
    {
      name: 'trimodal epl run',
      work: [2 * drives, 'events'],
      async run() {
        const args = ['epl', 'run', 'examples/plans/long-drives.epl', '--statement', 'longDrives'];
        assert.equal(lineCount(await command(box, args, { input: timeline })), drives);
      },
    },
  ];
}
