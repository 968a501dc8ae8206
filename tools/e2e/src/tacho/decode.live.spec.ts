import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAuthority, generateFleet } from '@trimodal/tachograph/generate';
import { tempDir, trimodal } from '@trimodal/testing';

describe('trimodal tacho decode', () => {
  const dir = tempDir();
  const decode = (args, input?) => trimodal(['tacho', 'decode', ...args], { input });

  it('prints a card', async () => {
    const { code, stdout, stderr } = await decode(['examples/driver-card.ddd']);
    const card = JSON.parse(stdout);

    expect([code, stderr]).toEqual([0, '']);
    expect(card).toMatchObject({
      kind: 'card',
      generation: 'gen2v2',
      surname: 'Driver 01',
      signatureStatus: 'unchecked',
    });
    expect(card.applications.gen1.days[0].changes[0]).toEqual({
      minute: 0,
      activity: 'BREAK_REST',
      slot: 'DRIVER',
      crew: true,
      cardInserted: false,
    });
    expect(card.applications.gen2.places[0].position).toMatchObject({ latitude: 50.05, longitude: 14.29 });
  });

  it('prints what is left of a unit that breaks off, from standard input, and warns', async () => {
    const { code, stdout, stderr } = await decode(
      [],
      readFileSync('examples/vehicle-unit.ddd').subarray(0, 5000),
    );

    expect(code).toBe(0);
    expect(JSON.parse(stdout).days[0].date).toBe('2026-04-27');
    expect(stderr).toMatch(/^Warning: Block 32 is cut short.*\(offset \d+\)\n$/);
  });

  it('checks signatures against a folder of root keys', async () => {
    const { rootKeyFiles, signers } = createAuthority();
    mkdirSync(join(dir, 'older'));
    rootKeyFiles.forEach((key, i) => writeFileSync(join(dir, `root-${i}.bin`), key));
    const card = generateFleet({ drivers: 1, from: '2026-05-04', to: '2026-05-06' }).drivers[0].cardFile({
      signers,
    });

    expect(JSON.parse((await decode(['-', '--root-keys', dir], card)).stdout).signatureStatus).toBe('valid');
  });

  it.each([
    [['package.json'], 'package.json is not a tachograph download'],
    [['missing.ddd'], 'Cannot read missing.ddd: no such file or directory'],
    [['examples/driver-card.ddd', '--root-keys', 'examples'], 'examples holds no European root key'],
  ])('fails on %j with one line', async (args, line) => {
    expect(await decode(args)).toEqual({ code: 1, stdout: '', stderr: `trimodal: ${line}\n` });
  });
});
