import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { APP_NAMES } from '@trimodal/config';
import { run, SEEDED } from '@trimodal/testing';
import { useSandbox } from '@trimodal/testing/live';
import { pythonPackages } from '../kit/python';
import { FilledHub } from './filled-hub';

const MINUTES = 60_000;
const box = useSandbox();
const hub = new FilledHub(box);
let schemathesis;

beforeAll(async () => {
  schemathesis = join(await pythonPackages('schemathesis', ['schemathesis==4.32.5']), 'bin', 'schemathesis');
  await hub.start();
  writeFileSync(
    join(box.dir, 'schemathesis.toml'),
    `
    # Real ids take it past the lookups.
    [parameters]
    ${Object.entries({ ...hub.known, tenantKey: 'default' })
      .map(([name, value]) => `${name} = "${value}"`)
      .join('\n')}

    [checks]
    # No schema can say that a period ends after it starts, or that a cursor comes from an earlier page.
    positive_data_acceptance.enabled = false

    # SOAP answers a caller's mistake with 500.
    [[operations]]
    include-path = "/soap/TrainInfoService"
    checks.not_a_server_error.enabled = false

    # A synchronous execution has an id, and is not kept.
    [[operations]]
    include-path = "/api/eventhub/runtime-processing/executions/{executionId}"
    checks.ensure_resource_availability.enabled = false

    # This path also fits the one above, so DELETE is routed, and refused as no id.
    [[operations]]
    include-path = "/api/eventhub/runtime-processing/executions/plans"
    checks.allow_header_conformance.enabled = false
    checks.unsupported_method.enabled = false

    # It never ends.
    [[operations]]
    include-path = "/api/ais/stream"
    enabled = false
    `,
  );
}, 15 * MINUTES);

it.each(APP_NAMES)(
  'finds nothing wrong with %s',
  async (name) => {
    const app = hub.apps[name];
    const options = [
      `--seed=${SEEDED.seed}`,
      '--max-examples=60',
      '--suppress-health-check=all',
      '--no-color',
    ];

    const { code, stdout, stderr } = await run(
      schemathesis,
      ['run', `${app.url}/docs-json`, '--header=Authorization: Bearer operator', ...options],
      { cwd: box.dir },
    );

    expect(code === 0 ? '' : stdout + stderr).toBe('');
    expect(app.logs.filter(({ level }) => level === 'error' || level === 'fatal')).toEqual([]);
  },
  10 * MINUTES,
);
