import { join } from 'node:path';
import { condaEnvironment, jdkTool } from '@trimodal/cli/stack';
import { hashKey } from '@trimodal/config';
import type { TrainEvent } from '@trimodal/events';
import { run } from '@trimodal/testing';
import { useSandbox } from '@trimodal/testing/live';
import { SERVICE_PATH } from './calls';
import { compileWithCxf } from './cxf';

const KEY = 'a-key-for-this-test';
const box = useSandbox({
  auth: { keys: [{ name: 'integrator', hash: hashKey(KEY), scope: 'write' }] },
  rail: { defaultTimeZone: 'Europe/Berlin', answerTimeout: '60s' },
});
let wsdl: string;
beforeAll(async () => (wsdl = `${(await box.start('train-soap-gateway')).url}${SERVICE_PATH}?wsdl`));

const client = (file) => join(__dirname, 'clients', file);
const conda = async (name, packages, program) => join(await condaEnvironment(name, packages), 'bin', program);

/** Each gives the command that runs its client, after installing what that needs. */
const CLIENTS = {
  zeep: async () => [await conda('zeep', ['python=3.12', 'zeep=4.3.3'], 'python'), client('zeep_client.py')],
  PHP: async () => [await conda('php', ['php=8.5.9'], 'php'), client('soap_client.php')],
  CXF: async () => [
    await jdkTool('java'),
    '-cp',
    await compileWithCxf(client('CxfClient.java'), wsdl, box.dir),
    'CxfClient',
  ],
};

it.each(Object.keys(CLIENTS))(
  '%s notifies, reads the status and gets a typed fault, from the served WSDL alone',
  async (name) => {
    const [command, ...args] = await CLIENTS[name]();

    const { code, stdout, stderr } = await run(command, [...args, wsdl, KEY, name]);

    expect(code === 0 ? '' : `exit code ${code}: ${stdout}${stderr}`).toBe('');
    const events = (await box.values<TrainEvent>(box.config.topics.trainEvents.name)).filter(
      ({ trainNumber }) => trainNumber === name,
    );
    expect(events.map(({ eventType }) => eventType)).toEqual(['ARRIVAL', 'DEPARTURE']);
    expect(JSON.parse(stdout)).toEqual({
      confirmations: events.map(({ eventId }) => eventId),
      status: 'DEPARTED',
      stationName: 'Käpylä & <Co>',
      actualTimeSeconds: Date.parse('2024-09-30T20:51:00Z') / 1000,
      delayMinutes: 2,
      faultCode: 'TRAIN_NOT_FOUND',
    });
  },
  900_000,
);
