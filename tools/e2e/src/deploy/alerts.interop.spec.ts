import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runTool } from '@trimodal/cli/stack';
import { tempDir } from '@trimodal/testing';
import { alerts, ALERTS_FILE, dashboardQueries } from './chart';
import { INSTALL_MS, promtool } from './tools';

const dir = tempDir();
let program;
const [FLAT, RISING] = ['0x120', '0+60x120'];
const requests = (route, status) =>
  `http_server_request_duration_count{http_route="${route}",http_response_status_code="${status}",`;

/** Two hours of a busy, healthy hub, in samples a minute apart. */
const HEALTHY = {
  'up{': '1x120',
  'trimodal_ready{': '1x120',
  'trimodal_kafka_lost_offsets_total{': FLAT,
  [requests('/api/trains', 200)]: RISING,
  [requests('/soap/TrainInfoService', 500)]: RISING,
  'trimodal_soap_faults_total{faultcode="Client",': RISING,
  'trimodal_kafka_batch_duration_count{outcome="success",': RISING,
  'trimodal_kafka_consumer_lag{': '2000x120',
  'trimodal_kafka_records_consumed_total{': '0+6000x120',
  'trimodal_database_rejected_records_total{': FLAT,
  'trimodal_ais_messages_total{': RISING,
  'trimodal_ais_rejected_lines_total{': '0+1x120',
  'trimodal_views_flushes_total{outcome="success",': RISING,
  'trimodal_views_flushes_total{outcome="failure",': '0+1x120',
  'trimodal_views_events_processed_total{reason="appended",': RISING,
};

const TROUBLES = [
  ['TrimodalDataLoss', { 'trimodal_kafka_lost_offsets_total{': '0x100 5x20' }],
  // A new pod finds the loss before its first scrape, so there is no rise to see.
  ['TrimodalDataLoss', { 'trimodal_kafka_lost_offsets_total{': '_x100 5x20' }],
  ['TrimodalDown', { 'up{': FLAT }],
  ['TrimodalNotReady', { 'trimodal_ready{': FLAT }],
  ['TrimodalServerErrors', { [requests('/api/trains', 503)]: RISING }],
  ['TrimodalSoapFaults', { 'trimodal_soap_faults_total{faultcode="Server",': RISING }],
  ['TrimodalConsumerFailing', { 'trimodal_kafka_batch_duration_count{outcome="failure",': RISING }],
  ['TrimodalConsumerLag', { 'trimodal_kafka_consumer_lag{': '40000x120' }],
  ['TrimodalRecordsRejected', { 'trimodal_database_rejected_records_total{': '0x100 1x20' }],
  ['TrimodalNmeaRejected', { 'trimodal_ais_rejected_lines_total{': '0+10x120' }],
  ['TrimodalFlushFailing', { 'trimodal_views_flushes_total{outcome="success",': FLAT }],
  ['TrimodalEventsDropped', { 'trimodal_views_events_processed_total{reason="dropped",': RISING }],
];

async function check(args, content) {
  writeFileSync(join(dir, 'input.json'), JSON.stringify(content));
  return runTool(program, [...args, join(dir, 'input.json')]);
}

beforeAll(async () => (program = await promtool()), INSTALL_MS);

it('has a trouble for every alert', () => {
  expect(new Set(TROUBLES.map(([name]) => name))).toEqual(new Set(alerts().map(({ alert }) => alert)));
});

it.each([['no alert', undefined], ...TROUBLES])('fires %s, and no other, on %j', async (name, trouble) => {
  const input_series = Object.entries({ ...HEALTHY, ...trouble }).map(([start, values]) => ({
    series: `${start}job="train-soap-gateway"}`,
    values,
  }));
  const firing = {
    expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
    eval_time: '2h',
    exp_samples: trouble ? [{ labels: `{alertname="${name}"}`, value: 1 }] : [],
  };
  const tests = [{ interval: '1m', input_series, promql_expr_test: [firing] }];

  expect(await check(['test', 'rules'], { rule_files: [ALERTS_FILE], tests })).toContain('SUCCESS');
});

it('has only valid queries on the dashboard', async () => {
  const rules = dashboardQueries().map((query, index) => ({
    record: `panel${index}`,
    expr: query.replace(/\$__\w+/g, '5m'),
  }));

  expect(await check(['check', 'rules'], { groups: [{ name: 'panels', rules }] })).toContain(
    `SUCCESS: ${rules.length} rules`,
  );
});
