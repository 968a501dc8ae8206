import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { generateFleet } from '@trimodal/tachograph/generate';
import { eventually, tempDir, trimodal } from '@trimodal/testing';
import { askHub, privateHub } from './local-hub';

jest.setTimeout(600_000);

const DRIVER = '12:12345678901234';
const REQUEST = `{"processingPlanKey":"driver-working-time-v1",
 "sourceSelection":{"tenantKey":"default","driverKey":"12:12345678901234",
   "occurredFrom":"2026-05-01T00:00:00Z","occurredTo":"2026-05-31T23:59:59Z","expandVehicleEvents":true,
   "sourceInputs":[{"sourceFamily":"TACHOGRAPH_FILE_SESSION","eventBackend":"SOURCE_DB",
                    "sessionIds":["11111111-1111-1111-1111-111111111111","22222222-2222-2222-2222-222222222222"]},
                   {"sourceFamily":"TACHOGRAPH_DB","eventBackend":"EVENTHUB_DB"},
                   {"sourceFamily":"YELLOWFOX_DB","eventBackend":"SOURCE_DB"}]},
 "partitioning":{"strategy":"DRIVER","includeAllPartitions":true,"attachVehicleEvidence":true,
   "vehicleEvidencePaddingMinutes":15,"includeDebug":true},
 "parameters":{"significantDrivingMinutes":3,"minimumRestPeriodMinutes":720,"includePartitionDebug":true,
   "includePartitionMetadata":true,"includePartitionModuleResults":true,"includeExecutionModuleResults":true,
   "includeSupportEvidenceNormalization":true}}`;

let env;
afterAll(() => trimodal(['down'], { env }));
const folder = tempDir();
beforeAll(async () => {
  // Under root, PostgreSQL runs as another user.
  chmodSync(folder, 0o711);
  env = await privateHub(join(folder, 'hub'));
  await up();
});

async function up() {
  const { code, stderr } = await trimodal(['up', '--demo', '--detach'], { env });
  expect(code === 0 ? '' : stderr).toBe('');
}

const ask = (section, path, body?) => askHub<Record<string, never>>(env, section, path, body);
const road = (path) => ask('road', `/api/eventhub/${path}?tenantKey=default`);
const execute = (request) => ask('road', '/api/eventhub/runtime-processing/executions', request);

/** Commands find the demo while it is the only hub that runs. */
async function valuesOf(topic) {
  const { code, stdout } = await trimodal(['tail', topic, '--from-beginning', '--exit'], { env });
  expect(code).toBe(0);
  return stdout.split('\n').filter(Boolean);
}

it("leaves the user's own hub alone", () => {
  expect(existsSync(join(env.TRIMODAL_DATA_DIR, 'demo', 'hub.json'))).toBe(true);
  expect(existsSync(join(env.TRIMODAL_DATA_DIR, 'hub.json'))).toBe(false);
});

it('fills the station board, with some trains late', async () => {
  const { items } = await ask('rail', '/api/stations/CTR/board?limit=200');

  expect(items).toHaveLength(200);
  expect(items.some(({ delayMinutes }) => delayMinutes >= 3)).toBe(true);
});

it('fills the map with named ships that have a path', async () => {
  await eventually(async () => {
    const { features } = await ask('sea', '/api/ais/tracks?format=geojson&limit=1000&lost=false');
    expect(features.filter(({ properties }) => properties.shipName)).toHaveLength(200);
    const { geometry } = await ask('sea', `/api/ais/tracks/${features[0].id}/path`);
    expect(geometry.coordinates.length).toBeGreaterThan(20);
  });
});

it('fills the fleet table with downloads that are overdue, due and fine, and no gaps', async () => {
  const { drivers } = await road('drivers');

  const daysLeft = drivers.map(
    ({ nextDownloadDueAt }) => (Date.parse(nextDownloadDueAt) - Date.now()) / 86_400_000,
  );
  const states = daysLeft.map((days) => (days < 0 ? 'overdue' : days < 7 ? 'due' : 'fine'));
  expect(new Set(states)).toEqual(new Set(['overdue', 'due', 'fine']));
  expect(drivers.flatMap(({ gaps }) => gaps)).toEqual([]);
});

it('has flushed the archive', async () => {
  expect((await ask('views', '/api/views/train.events')).hours.length).toBeGreaterThan(0);
  expect((await ask('views', '/api/views/runtime.events')).hours.length).toBeGreaterThan(90);
});

describe('the example request', () => {
  it('works verbatim, on all three source families, and counts no time twice', async () => {
    const { warnings, moduleResults, partitionResults } = await execute(REQUEST);

    expect(warnings).toEqual([]);
    expect(moduleResults['activity-timeline'].metadata.suppressedIntervals).toBeGreaterThan(0);
    const { metadata, result, moduleResults: ofPartition } = partitionResults[DRIVER];
    expect(metadata.sourceFamilies).toEqual(['TACHOGRAPH_DB', 'TACHOGRAPH_FILE_SESSION', 'YELLOWFOX_DB']);
    expect(ofPartition).toHaveProperty('vehicle-evidence-attachment');
    expect(result).toHaveProperty('partitionDebug');
    expect(result).toHaveProperty('supportEvidenceNormalization');
    expect(result.totals.driveSeconds).toBe(trueDriveSeconds());
    expect(result.totals.unknownSeconds).toBe(0);
  });

  it('gives the same result, and nothing else, with every shaping flag false', async () => {
    const slim = await execute(REQUEST.replace(/("include(?!AllPartitions)\w+"):true/g, '$1:false'));

    const { supportEvidenceNormalization, partitionDebug, ...result } = (await execute(REQUEST))
      .partitionResults[DRIVER].result;
    expect(slim).not.toHaveProperty('moduleResults');
    expect(slim.partitionResults[DRIVER]).toEqual({ partitionKey: DRIVER, result });
  });

  it('finds infringements with the compliance plan', async () => {
    const { sourceSelection } = JSON.parse(REQUEST);

    const { partitionResults } = await execute(
      JSON.stringify({ processingPlanKey: 'driver-compliance-v1', sourceSelection }),
    );

    const rules = partitionResults[DRIVER].result.infringements.map(({ rule }) => rule);
    expect(new Set(rules)).toEqual(new Set(['break', 'daily-rest']));
  });
});

it('goes on at a second start, keeps flowing, and has sent nothing twice', async () => {
  const { sessions } = await road('tachograph-file-sessions');
  expect((await trimodal(['down'], { env })).stdout).toContain('The hub has stopped.');

  await up();

  const upAt = new Date().toISOString();
  await eventually(async () => {
    expect((await ask('sea', `/api/ais/tracks?limit=1&since=${upAt}`)).items).toHaveLength(1);
    const { items } = await ask('rail', '/api/stations');
    expect(items.some(({ lastMovementAt }) => lastMovementAt > upAt)).toBe(true);
  }, 300_000);
  const [trains, ships, lorries] = await Promise.all(
    ['train.events', 'NMEA_TOPIC', 'runtime.events'].map(valuesOf),
  );
  const positions = ships.filter((line) => line.includes('!AIVDM,1,1'));
  for (const sent of [trains.map((json) => JSON.parse(json).eventId), positions, lorries]) {
    expect(sent.length).toBeGreaterThan(1000);
    expect(new Set(sent).size).toBe(sent.length);
  }
  // Now and then a download falls due in between.
  expect((await road('tachograph-file-sessions')).sessions.length - sessions.length).toBeLessThan(
    new Date().getUTCHours() === 4 ? 2 : 1,
  );
});

/** What the generator says that the driver did in May. */
function trueDriveSeconds() {
  const [driver] = generateFleet({
    drivers: 2,
    from: '2026-04-01',
    to: '2026-06-01',
    infringements: true,
  }).drivers;
  return driver
    .timeline()
    .filter(({ activityType, startedAt }) => activityType === 'DRIVE' && startedAt >= '2026-05')
    .reduce((sum, { startedAt, endedAt }) => sum + (Date.parse(endedAt) - Date.parse(startedAt)) / 1000, 0);
}
