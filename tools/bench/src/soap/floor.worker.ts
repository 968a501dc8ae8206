// The least that a gateway on Fastify can do. It reads no XML and keeps no metrics, and only waits for Kafka.
import { loadConfig } from '@trimodal/config';
import { KafkaClient } from '@trimodal/kafka';
import { SERVICE_PATH } from '@trimodal/testing/gateway';
import Fastify from 'fastify';

const config = loadConfig({});
const kafka = new KafkaClient(config, { clientId: 'floor' });
const server = Fastify();
let count = 0;

server.addContentTypeParser('text/xml', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
server.get(SERVICE_PATH, () => 'Ready');
server.post(SERVICE_PATH, async () => {
  const value = `{"eventId":"${++count}","eventType":"ARRIVAL","arrival":{"delayMinutes":0}}`;
  const answer = `<Envelope><confirmationId>${count}</confirmationId></Envelope>`;
  await kafka.send([{ topic: config.topics.trainEvents.name, value }]);
  return answer;
});
void server.listen({ host: '127.0.0.1', port: config.rail.port });
