import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { tempDir } from '@trimodal/testing';
import { cachedTool } from './cache';
import { downloadMicromamba } from './micromamba';
import { runTool } from './processes';

process.env.TRIMODAL_CACHE_DIR = tempDir();
beforeAll(() => void jest.spyOn(process.stderr, 'write').mockReturnValue(true));
afterAll(() => jest.restoreAllMocks());

describe('the tool cache', () => {
  const writing = (file) => async (dir) => {
    mkdirSync(dir);
    writeFileSync(join(dir, file), '');
  };

  it('installs each recipe once, even for callers who come together', async () => {
    const [first, second] = await Promise.all([
      cachedTool('tool', 'v1', writing('first')),
      cachedTool('tool', 'v1', writing('second')),
    ]);
    const other = await cachedTool('tool', 'v2', writing('other'));

    expect(second).toBe(first);
    expect(readdirSync(first)).toHaveLength(2);
    expect(readdirSync(other)).toEqual(['.installed', 'other']);
  });

  it('starts afresh after an installation that broke off', async () => {
    const breakOff = (dir) => writing('half')(dir).then(() => Promise.reject(new Error('no network')));
    await expect(cachedTool('tool', 'v3', breakOff)).rejects.toThrow('no network');

    expect(readdirSync(await cachedTool('tool', 'v3', writing('whole')))).toEqual(['.installed', 'whole']);
  });
});

describe('downloading micromamba', () => {
  const PROGRAM = '#!/bin/sh\necho micromamba\n';
  const server = createServer(({ url }, response) => {
    const [, release, file] = url.split('/');
    if (release === 'missing') response.writeHead(404).end();
    else if (file.endsWith('.sha256')) response.end(createHash('sha256').update(PROGRAM).digest('hex'));
    else response.end(release === 'damaged' ? PROGRAM.slice(0, -3) : PROGRAM);
  });
  const release = (name) => `http://127.0.0.1:${server.address().port}/${name}`;
  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => server.close().closeAllConnections());

  it('installs a program that matches its published checksum', async () => {
    expect(await runTool(await downloadMicromamba(release('sound')), [])).toBe('micromamba\n');
  });

  it('keeps nothing of one that does not', async () => {
    const before = readdirSync(process.env.TRIMODAL_CACHE_DIR);

    await expect(downloadMicromamba(release('damaged'))).rejects.toThrow(
      'does not match its published checksum',
    );
    expect(readdirSync(process.env.TRIMODAL_CACHE_DIR)).toEqual(before);
  });

  it('says what to do when the release cannot be had', async () => {
    await expect(downloadMicromamba(release('missing'))).rejects.toThrow(/HTTP 404.*micromamba on your PATH/);
  });
});
