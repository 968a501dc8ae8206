import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expectOk, LOOPBACK } from './ports';
import { Program } from './program';
import type { Server } from './server';
import { pinnedEnvironment } from './toolchain/conda';

export interface S3Settings {
  endpoint: string;
  accessKeyId: string;
  secretAccessKey: string;
}

export function s3Settings({ port, password }: Server): S3Settings {
  return { endpoint: `http://${LOOPBACK}:${port}`, accessKeyId: 'trimodal', secretAccessKey: password };
}

/** Installs MinIO, where that is still to do. The program is not yet started. */
export async function prepareMinio(server: Server, { syncWrites = false } = {}): Promise<Program> {
  const { dir, log, port } = server;
  const { endpoint, accessKeyId, secretAccessKey } = s3Settings(server);
  const command = join(await pinnedEnvironment('minio'), 'bin', 'minio');
  await mkdir(dir, { recursive: true, mode: 0o700 });

  return new Program({
    name: 'MinIO',
    command,
    args: ['server', join(dir, 'data'), '--address', `${LOOPBACK}:${port}`, '--quiet'],
    env: {
      PATH: process.env.PATH,
      // It makes a folder for certificates in its home.
      HOME: dir,
      MINIO_ROOT_USER: accessKeyId,
      MINIO_ROOT_PASSWORD: secretAccessKey,
      // Otherwise an object's bytes are on disk when it is acknowledged, but its name may not be.
      MINIO_FS_OSYNC: syncWrites ? 'on' : 'off',
      MINIO_BROWSER: 'off',
      MINIO_UPDATE: 'off',
      MINIO_CALLHOME_ENABLE: 'off',
    },
    log,
    expectReady: () => expectOk(`${endpoint}/minio/health/cluster`),
  });
}
