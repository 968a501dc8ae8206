import { envelope, SERVICE_PATH } from '@trimodal/testing/gateway';
import { useSandbox } from '@trimodal/testing/live';
import { OtlpReceiver } from './otlp-receiver';

const [TRACE_ID, CALLER_SPAN_ID] = ['0123456789abcdef0123456789abcdef', '0123456789abcdef'];
const box = useSandbox({ logLevel: 'debug', rail: { answerTimeout: '60s' } });
const receiver = new OtlpReceiver();
let gateway, builder, receivedWhileRunning, exitCodes;

beforeAll(async () => {
  // With an hour between exports, only shutdown can have sent what arrives.
  const hourly = { OTEL_METRIC_EXPORT_INTERVAL: '3600000', OTEL_BSP_SCHEDULE_DELAY: '3600000' };
  const env = { ...(await receiver.listen()), ...hourly };
  [gateway, builder] = await Promise.all(
    ['train-soap-gateway', 'event-view-builder'].map((name) => box.start(name, {}, { env })),
  );
  await gateway.fetch(SERVICE_PATH, {
    method: 'POST',
    headers: { 'content-type': 'text/xml', traceparent: `00-${TRACE_ID}-${CALLER_SPAN_ID}-01` },
    body: envelope('NotifyArrival', {
      trainNumber: 'T1',
      stationCode: 'A',
      actualTime: '2026-05-04T06:00:00Z',
    }),
  });
  await builder.json('/api/flush', {});
  receivedWhileRunning = [...receiver.spans, ...receiver.metrics];
  exitCodes = await Promise.all([gateway.stop(), builder.stop()]);
});
afterAll(() => receiver.close());

it("continues a SOAP caller's trace through Kafka to the view builder, and names it in the log", () => {
  const spanOf = (service, name) =>
    receiver.spans.find(
      (span) => span.traceId === TRACE_ID && span.service === service && span.name === name,
    );
  const request = spanOf('train-soap-gateway', `POST ${SERVICE_PATH}`);

  expect(request.parentSpanId).toBe(CALLER_SPAN_ID);
  expect(spanOf('event-view-builder', `process ${box.config.topics.trainEvents.name}`).parentSpanId).toBe(
    request.spanId,
  );
  expect(gateway.logs).toContainEqual(expect.objectContaining({ msg: 'Answered', trace_id: TRACE_ID }));
});

it('sends the last metrics at shutdown, the runtime metrics among them, and exits cleanly', () => {
  const metric = (service, name) =>
    receiver.metrics.find((one) => one.service === service && one.name === name);
  const total = ({ sum }) => sum.dataPoints.reduce((all, { asDouble }) => all + asDouble, 0);

  expect(receivedWhileRunning).toEqual([]);
  expect(total(metric('train-soap-gateway', 'trimodal.soap.answers'))).toBe(1);
  expect(total(metric('event-view-builder', 'trimodal.views.events_processed'))).toBe(1);
  expect(total(metric('event-view-builder', 'nodejs.eventloop.time'))).toBeGreaterThan(0);
  expect(exitCodes).toEqual([0, 0]);
});
