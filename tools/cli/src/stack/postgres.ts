import { chown, mkdir, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { initialiseOnce } from './initialise';
import { isPortFree, LOOPBACK } from './ports';
import { Program, type ProgramSpec } from './program';
import type { Server } from './server';
import { pinnedEnvironment } from './toolchain/conda';
import { isRoot } from './toolchain/folders';
import { runTool } from './toolchain/processes';

/** The name of both the user and the database. */
const NAME = 'trimodal';

export function postgresUrl({ port, password }: Server): string {
  return `postgres://${NAME}:${password}@${LOOPBACK}:${port}/${NAME}`;
}

/** The outermost folder on the way to `dir` that other users may not enter. */
export async function closedFolder(dir: string): Promise<string | undefined> {
  const path = await realpath(dir);
  const outer = path === dirname(path) ? undefined : await closedFolder(dirname(path));
  return outer ?? ((await stat(path)).mode & 0o001 ? undefined : path);
}

/** PostgreSQL refuses to run as root. */
async function nobody(...mustReach: string[]): Promise<ProgramSpec['user']> {
  for (const dir of mustReach) {
    const closed = await closedFolder(dir);
    if (closed) {
      throw new Error(
        `Under root, PostgreSQL runs as "nobody", who cannot reach ${dir}. Choose another folder, or run: chmod o+x ${closed}`,
      );
    }
  }
  // macOS prints this user's id, -2, without its sign.
  const id = async (flag: string): Promise<number> => Number(await runTool('id', [flag, 'nobody'])) | 0;
  return { uid: await id('-u'), gid: await id('-g') };
}

/** After a power cut, the process id in this file may be another program's, and PostgreSQL would not start. */
async function removeStalePidFile(data: string): Promise<void> {
  const file = join(data, 'postmaster.pid');
  const [, , , port] = (await readFile(file, 'utf8').catch(() => '')).split('\n');
  if (!port || (await isPortFree(Number(port)))) await rm(file, { force: true });
}

/** Installs PostgreSQL and creates the database, where that is still to do. The program is not yet started. */
export async function preparePostgres({ dir, log, port, password }: Server): Promise<Program> {
  const bin = join(await pinnedEnvironment('postgresql'), 'bin');
  const data = join(dir, 'data');
  const user = isRoot() ? await nobody(bin, dirname(dir)) : undefined;
  const giveToUser = async (path: string): Promise<void> => user && chown(path, user.uid, user.gid);
  // The caller's PG* variables and locale are meant for other servers.
  const env = { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' };
  const run = (tool: string, args: string[], input?: string): Promise<string> =>
    runTool(join(bin, tool), args, { ...user, env, cwd: dir, input });

  await mkdir(dir, { recursive: true, mode: 0o700 });
  await giveToUser(dir);
  await initialiseOnce(data, async (draft) => {
    const passwordFile = join(dir, 'password');
    await writeFile(passwordFile, password);
    await giveToUser(passwordFile);
    const access = [`--username=${NAME}`, `--pwfile=${passwordFile}`, '--auth=scram-sha-256'];
    const locale = ['--encoding=UTF8', '--locale-provider=builtin', '--builtin-locale=C.UTF-8'];
    await run('initdb', ['-D', draft, ...access, ...locale]).finally(() => rm(passwordFile));
    await run('postgres', ['--single', '-D', draft, 'postgres'], `CREATE DATABASE ${NAME}\n`);
  });
  await removeStalePidFile(data);

  const settings = {
    port,
    listen_addresses: LOOPBACK,
    unix_socket_directories: '',
    max_connections: 300,
    // Room for the tracks of 100,000 ships, each of which changes every few seconds. It is taken only as it is used.
    shared_buffers: '512MB',
    // After a checkpoint, each page's first change goes into the log whole.
    max_wal_size: '2GB',
  };
  return new Program({
    name: 'PostgreSQL',
    command: join(bin, 'postgres'),
    args: ['-D', data, ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`)],
    env,
    user,
    log,
    expectReady: () => run('pg_isready', ['-h', LOOPBACK, '-p', String(port), '-U', NAME]),
    // SIGTERM would wait for every client to leave, and SIGKILL would leave their processes running.
    stopSignal: 'SIGINT',
    killSignal: 'SIGQUIT',
  });
}
