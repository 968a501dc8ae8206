import { mkdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { freePort, Program } from '@trimodal/cli/stack';
import { useSandbox } from '@trimodal/testing/live';
import { createConnection } from 'mysql2/promise';
import { unpackedDebian } from '../kit/debian';
import { testSourceDatabases } from './source-suite';

jest.setTimeout(600_000);

describe('source databases on MariaDB', () => {
  let server;
  let connection;
  afterAll(async () => {
    await connection?.end();
    await server?.stop();
  });
  const sandbox = useSandbox();

  testSourceDatabases(sandbox, async () => {
    const { dir, env } = await unpackedDebian('mariadb-server', [
      'mariadb-server-core',
      'libaio1',
      'libnuma1',
      'liburing2',
    ]);
    const port = await freePort();
    const data = join(sandbox.dir, 'mariadb');
    mkdirSync(data);
    server = new Program({
      name: 'MariaDB',
      command: join(dir, 'usr', 'sbin', 'mariadbd'),
      args: [
        '--no-defaults',
        `--basedir=${join(dir, 'usr')}`,
        `--datadir=${data}`,
        `--socket=${join(data, 'socket')}`,
        `--user=${userInfo().username}`,
        '--skip-grant-tables',
        '--bind-address=127.0.0.1',
        `--port=${port}`,
        '--default-time-zone=+05:00',
      ],
      env,
      log: join(sandbox.dir, 'mariadb.log'),
      expectReady: async () => {
        connection ??= await createConnection({
          host: '127.0.0.1',
          port,
          user: 'root',
          multipleStatements: true,
        });
      },
    });
    await server.start();
    await connection.query('CREATE DATABASE fleet; USE fleet');
    return {
      dialect: 'mysql',
      url: `mysql://root@127.0.0.1:${port}/fleet`,
      query: (sql) => connection.query(sql),
    };
  });
});
