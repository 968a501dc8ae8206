import { brokerProperties, propertiesFile } from './kafka';

const aNode = (port, more = {}) => ({
  dir: '',
  log: '',
  ports: { PLAINTEXT: port, CONTROLLER: port + 1, ...more },
});

it('flushes every append on a single broker, and listens on loopback only', () => {
  const node = aNode(1000, { SASL_SSL: 1002 });

  expect(brokerProperties(node, [node])).toMatchObject({
    'log.flush.interval.messages': 1,
    listeners: 'PLAINTEXT://127.0.0.1:1000,CONTROLLER://127.0.0.1:1001,SASL_SSL://127.0.0.1:1002',
    'listener.security.protocol.map': 'PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL',
  });
});

it('relies on replicas in a cluster of three', () => {
  const cluster = [aNode(1000), aNode(2000), aNode(3000)];
  const properties = brokerProperties(cluster[1], cluster);

  expect(properties).toMatchObject({
    'node.id': 2,
    'controller.quorum.voters': '1@127.0.0.1:1001,2@127.0.0.1:2001,3@127.0.0.1:3001',
    'offsets.topic.replication.factor': 3,
  });
  expect(properties['log.flush.interval.messages']).toBeUndefined();
});

it('escapes what Java would misread in a path', () => {
  expect(propertiesFile({ 'log.dirs': '/home/Zoë/a\\b c' })).toBe('log.dirs=/home/Zo\\u00eb/a\\u005cb c\n');
});
