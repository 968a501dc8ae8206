import { useSandbox } from '@trimodal/testing/live';
import { testSourceDatabases } from './source-suite';

describe('source databases on PostgreSQL', () => {
  const sandbox = useSandbox();

  testSourceDatabases(sandbox, async () => ({
    dialect: 'postgresql',
    url: sandbox.config.database.url,
    query: (sql) => sandbox.sql(`SET TimeZone = 'UTC'; ${sql}`),
  }));
});
