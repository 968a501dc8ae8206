import { useSandbox } from '@trimodal/testing/live';
import { Pool } from 'pg';
import { isOutage } from './errors';

const box = useSandbox();

it('takes it for an outage when no connection comes free in time', async () => {
  const pool = new Pool({ connectionString: box.config.database.url, max: 1 });
  const held = await pool.connect();
  pool.options.connectionTimeoutMillis = 10;

  const error = await pool.query('SELECT 1').catch((thrown) => thrown);
  held.release();
  await pool.end();

  expect(isOutage(error)).toBe(true);
});
