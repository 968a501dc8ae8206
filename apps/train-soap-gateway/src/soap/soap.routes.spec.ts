import { once } from 'node:events';
import { type IncomingMessage, request as httpRequest } from 'node:http';
import { text } from 'node:stream/consumers';
import { setImmediate as tick } from 'node:timers/promises';
import { deflateSync, gzipSync } from 'node:zlib';
import Fastify from 'fastify';
import { hashKey, parseConfig } from '@trimodal/config';
import { KafkaUnavailableError } from '@trimodal/kafka';
import { KeyRing } from '@trimodal/service';
import { Log, logParams, Telemetry } from '@trimodal/telemetry';
import { eventually } from '@trimodal/testing';
import { envelope, fieldsOf } from '@trimodal/testing/gateway';
import { NoopTrainEventProducer, type TrainEventProducer } from '../notifications/train-event.producer';
import type { StatusStore } from '../status/status.store';
import { SoapEndpoint } from './soap.endpoint';
import { SoapRoutes } from './soap.routes';
import { SERVICE_PATH } from './train-info';
import { TrainInfoService } from './train-info.service';

const MOVEMENT = { trainNumber: '27', stationCode: 'KÄP', actualTime: '2024-12-26T12:34:07Z' };
const GOOD = envelope('NotifyArrival', MOVEMENT);
const MB = 1024 * 1024;

const withHeader = (header) => GOOD.replace('<soap:Body>', `<soap:Header>${header}</soap:Header><soap:Body>`);
const paddedTo = (bytes) => GOOD + ' '.repeat(bytes - Buffer.byteLength(GOOD));

interface Call {
  /** A list is sent in chunks. */
  body?: string | Buffer | Buffer[];
  headers?: Record<string, string>;
  method?: string;
  path?: string;
}

/** The routes on a bare HTTP server, with no Kafka and no trains behind them. */
function useStubGateway(settings = {}) {
  const config = parseConfig(settings);
  const producer: TrainEventProducer = new NoopTrainEventProducer();
  const publish = jest.spyOn(producer, 'publishArrival');
  const noTrains = { of: async () => undefined } as unknown as StatusStore;
  const service = new TrainInfoService(producer, noTrains, config);
  const endpoint = new SoapEndpoint(
    service,
    new KeyRing(config),
    config,
    new Log(logParams('test', 'silent')),
    new Telemetry(),
  );
  const server = Fastify({ forceCloseConnections: true });

  beforeAll(async () => {
    await endpoint.onModuleInit();
    await new SoapRoutes(endpoint, config).addTo(server);
    await server.listen({ host: '127.0.0.1', port: 0 });
  });
  beforeEach(() => void publish.mockClear());
  afterAll(() => server.close());

  async function call({
    method = 'POST',
    body = method === 'POST' ? GOOD : '',
    headers,
    path = SERVICE_PATH,
  }: Call = {}) {
    const request = httpRequest(server.listeningOrigin + path, {
      method,
      headers: { 'content-type': 'text/xml', ...headers },
    });
    const answered = once(request, 'response') as Promise<[IncomingMessage]>;
    if (headers?.expect) await once(request, 'continue');
    for (const chunk of Array.isArray(body) ? body : [])
      await new Promise((sent) => request.write(chunk, sent)).then(() => tick());
    request.end(Array.isArray(body) ? undefined : body);
    const [response] = await answered;
    const xml = await text(response);
    return { status: response.statusCode, headers: response.headers, xml, ...fieldsOf(xml) } as Record<
      string,
      never
    >;
  }

  return { call, publish, published: () => publish.mock.calls.map(([event]) => event) };
}

const { call, publish, published } = useStubGateway({ rail: { maxWaitingRequests: 2 } });

describe('a notification', () => {
  it.each<[string, Call]>([
    ['in UTF-16', { body: Buffer.from(`\ufeff<?xml version="1.0" encoding="UTF-16"?>${GOOD}`, 'utf16le') }],
    [
      'in a declared Latin-1',
      { body: Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${GOOD}`, 'latin1') },
    ],
    ['gzipped', { body: gzipSync(GOOD), headers: { 'content-encoding': 'gzip' } }],
    ['deflated and chunked', { body: [deflateSync(GOOD)], headers: { 'content-encoding': 'deflate' } }],
    ['after 100 Continue', { headers: { expect: '100-continue' } }],
    [
      'with an offer of HTTP/2',
      { headers: { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': '' } },
    ],
    ['with a URI for its action', { headers: { soapaction: '"urn:trimodal:train-info:v1/NotifyArrival"' } }],
    ['of exactly 1 MB', { body: paddedTo(MB) }],
  ])('is confirmed %s', async (_, request) => {
    const { status, confirmationId, receivedAt } = await call(request);

    expect(status).toBe(200);
    expect(published()).toMatchObject([
      { eventId: confirmationId, timestamp: receivedAt, stationCode: 'KÄP' },
    ]);
  });

  it('is answered with RelatesTo, also by a fault', async () => {
    const body = withHeader(
      '<MessageID xmlns="http://www.w3.org/2005/08/addressing" soap:mustUnderstand="1">urn:1</MessageID>',
    );

    expect(await call({ body })).toMatchObject({
      RelatesTo: 'urn:1',
      Action: 'urn:trimodal:train-info:v1:TrainInfoPortType:NotifyArrivalResponse',
    });
    expect(await call({ body: body.replace('2024', 'x') })).toMatchObject({
      RelatesTo: 'urn:1',
      code: 'SCHEMA_VIOLATION',
    });
  });
});

describe('a fault', () => {
  const gzip = { 'content-encoding': 'gzip' };

  it.each<[string, Call, number, string]>([
    ['an empty body', { body: '' }, 500, 'MALFORMED_XML'],
    ['a DTD', { body: `<!DOCTYPE a>${GOOD}` }, 500, 'MALFORMED_XML'],
    ['damaged gzip', { body: gzipSync(GOOD).subarray(0, 40), headers: gzip }, 500, 'MALFORMED_XML'],
    ['deep nesting', { body: withHeader('<a>'.repeat(100_000)) }, 500, 'TOO_DEEP'],
    ['a long train number', { body: GOOD.replace('>27<', `>${'7'.repeat(33)}<`) }, 500, 'SCHEMA_VIOLATION'],
    ['30 February', { body: GOOD.replace('12-26', '02-30') }, 500, 'SCHEMA_VIOLATION'],
    ['a time without a zone', { body: GOOD.replace('07Z', '07') }, 500, 'INVALID_TIME'],
    [
      'an action that contradicts the body',
      { headers: { soapaction: 'NotifyDeparture' } },
      500,
      'ACTION_MISMATCH',
    ],
    [
      'an unknown train',
      { body: envelope('GetTrainStatus', { trainNumber: '<1>' }) },
      500,
      'TRAIN_NOT_FOUND',
    ],
    ['GET', { method: 'GET' }, 405, 'METHOD_NOT_ALLOWED'],
    ['PUT', { method: 'PUT', body: GOOD }, 405, 'METHOD_NOT_ALLOWED'],
    ['JSON', { body: '{', headers: { 'content-type': 'application/json' } }, 415, 'UNSUPPORTED_MEDIA_TYPE'],
    ['no media type', { headers: { 'content-type': 'xml' } }, 415, 'UNSUPPORTED_MEDIA_TYPE'],
    ['Brotli', { headers: { 'content-encoding': 'br' } }, 415, 'UNSUPPORTED_MEDIA_TYPE'],
    ['a byte over 1 MB', { body: paddedTo(MB + 1) }, 413, 'TOO_LARGE'],
    ['20 MB in chunks', { body: Array(20).fill(Buffer.alloc(MB, ' ')) }, 413, 'TOO_LARGE'],
    ['over 1 MB once inflated', { body: gzipSync(paddedTo(MB + 1)), headers: gzip }, 413, 'TOO_LARGE'],
    ['an unknown path', { path: '/soap/Other' }, 404, 'NOT_FOUND'],
  ])("for %s is the Client's", async (_, request, status, code) => {
    const reply = await call(request);

    expect(reply).toMatchObject({ status, code, faultcode: 'soap:Client', message: reply.faultstring });
    expect(reply.headers).toMatchObject({ 'content-type': 'text/xml; charset=utf-8' });
    expect(reply.xml).toContain('<detail><TrainInfoFault xmlns="urn:trimodal:train-info:v1">');
    expect(published()).toEqual([]);
  });

  it('for SOAP 1.2 is a VersionMismatch, without a detail', async () => {
    const body = GOOD.replace(
      'http://schemas.xmlsoap.org/soap/envelope/',
      'http://www.w3.org/2003/05/soap-envelope',
    );

    const reply = await call({ body, headers: { 'content-type': 'application/soap+xml; charset=utf-8' } });

    expect(reply).toMatchObject({
      status: 500,
      faultcode: 'soap:VersionMismatch',
      xml: expect.not.stringContaining('detail'),
    });
  });

  it.each([
    ['UNAVAILABLE', new KafkaUnavailableError('secret host')],
    ['INTERNAL_ERROR', new TypeError('secret code')],
  ])("that is %s is the Server's, with a trace id and no internals", async (code, error) => {
    publish.mockRejectedValueOnce(error);

    expect(await call()).toMatchObject({
      status: 500,
      faultcode: 'soap:Server',
      code,
      faultstring: expect.stringMatching(/Trace id: [0-9a-f]{32}$/),
      xml: expect.not.stringMatching(/secret|confirmationId/),
    });
  });

  it("for too many waiting requests is the Server's, until they are answered", async () => {
    const kafka = Promise.withResolvers<void>();
    publish.mockReturnValueOnce(kafka.promise).mockReturnValueOnce(kafka.promise);
    const waiting = [call(), call()];
    await eventually(() => expect(published()).toHaveLength(2));

    expect(await call()).toMatchObject({ status: 500, faultcode: 'soap:Server', code: 'BUSY' });
    kafka.resolve();
    expect(await Promise.all([...waiting, waiting[0].then(() => call())])).toMatchObject(
      Array(3).fill({ status: 200 }),
    );
  });
});

describe('with keys', () => {
  const keys = [
    { name: 'a', hash: hashKey('write-a'), scope: 'write' },
    { name: 'b', hash: hashKey('write-b'), scope: 'write' },
    { name: 'c', hash: hashKey('read'), scope: 'read' },
  ];
  const guarded = useStubGateway({ auth: { keys } });
  const bearer = (key, body = GOOD) => guarded.call({ body, headers: { authorization: `Bearer ${key}` } });
  const token = (key) =>
    withHeader(
      '<Security soap:mustUnderstand="1" xmlns="http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-wssecurity-secext-1.0.xsd">' +
        `<UsernameToken><Username>u</Username><Password>${key}</Password></UsernameToken></Security>`,
    );

  it('takes one as a UsernameToken, and needs none for the WSDL', async () => {
    expect(await guarded.call({ body: token('write-a') })).toMatchObject({ status: 200 });
    expect(await guarded.call({ method: 'GET', path: `${SERVICE_PATH}?wsdl` })).toMatchObject({
      status: 200,
    });
  });

  it.each([GOOD, token('wrong')])('refuses a missing or wrong one (%#)', async (body) => {
    expect(await guarded.call({ body })).toMatchObject({
      status: 401,
      faultcode: 'soap:Client',
      code: 'UNAUTHORIZED',
    });
    expect(guarded.published()).toEqual([]);
  });

  it('lets a read key ask, but not notify', async () => {
    expect(await bearer('read')).toMatchObject({ status: 403, code: 'FORBIDDEN' });
    expect(await bearer('read', envelope('GetTrainStatus', { trainNumber: '1' }))).toMatchObject({
      code: 'TRAIN_NOT_FOUND',
    });
  });

  it("keeps two callers' message ids apart", async () => {
    const body = envelope('NotifyArrival', { ...MOVEMENT, messageId: '1' });

    const [a, retry, b] = await Promise.all(
      ['write-a', 'write-a', 'write-b'].map((key) => bearer(key, body)),
    );

    expect(retry.confirmationId).toBe(a.confirmationId);
    expect(b.confirmationId).not.toBe(a.confirmationId);
  });
});

describe('what was reported against other SOAP servers', () => {
  const proxied = useStubGateway({ publicUrls: { rail: 'https://hub.example/rail/' } });
  const wsdl = (query, headers = {}): Call => ({ method: 'GET', path: `${SERVICE_PATH}?${query}`, headers });
  const clientFault = (code) => ({ status: 500, faultcode: 'soap:Client', code });

  it('strong-soap 346: a fault has status 500, not 200', async () => {
    expect(await call({ body: envelope('GetTrainStatus', { trainNumber: '1' }) })).toMatchObject(
      clientFault('TRAIN_NOT_FOUND'),
    );
  });

  it('wash_out 85: an invalid request has status 500, not 422', async () => {
    expect(await call({ body: envelope('NotifyArrival', { trainNumber: '1' }) })).toMatchObject({
      ...clientFault('SCHEMA_VIOLATION'),
      message: expect.stringContaining("'stationCode' is required"),
    });
  });

  it('strong-soap 235: malformed XML gets a fault', async () => {
    expect(await call({ body: GOOD.slice(0, -9) })).toMatchObject(clientFault('MALFORMED_XML'));
  });

  it('node-soap 904: an unknown operation is told the known ones, and no stack', async () => {
    expect(await call({ headers: { soapaction: '"Derail"' } })).toMatchObject({
      ...clientFault('UNKNOWN_ACTION'),
      message:
        'The SOAPAction &quot;Derail&quot; is unknown. The known actions are NotifyArrival, NotifyDeparture, GetTrainStatus.',
    });
  });

  it.each(['<a/>', GOOD.replaceAll('soap:Body', 'soap:Header')])(
    'node-soap 868: no Envelope or no Body is a Client fault (%#)',
    async (body) => {
      expect(await call({ body })).toMatchObject(clientFault('INVALID_ENVELOPE'));
    },
  );

  it('node-soap 1042: a character may be split across packets', async () => {
    const bytes = Buffer.from(GOOD);
    const middle = bytes.indexOf('Ä') + 1;

    await call({ body: [bytes.subarray(0, middle), bytes.subarray(middle)] });

    expect(published()).toMatchObject([{ stationCode: 'KÄP' }]);
  });

  it.each(['wsdl', 'WSDL', 'singleWsdl', 'wsdl='])('node-soap 1129: ?%s gives the WSDL', async (query) => {
    expect(await call(wsdl(query))).toMatchObject({
      status: 200,
      xml: expect.stringContaining('<xs:complexType name="Movement">'),
    });
  });

  it('fastapi-soap 4: the WSDL has the address that was called, or the configured one', async () => {
    expect((await call(wsdl('wsdl', { host: 'rail.example:81' }))).xml).toContain(
      `"http://rail.example:81${SERVICE_PATH}"`,
    );
    expect((await proxied.call(wsdl('wsdl'))).xml).toContain(`"https://hub.example/rail${SERVICE_PATH}"`);
  });

  it('xroad-joint-development 26: a request may have a BOM', async () => {
    expect(await call({ body: `\ufeff<?xml version="1.0"?>${GOOD}` })).toMatchObject({ status: 200 });
  });

  it('SoapCore 394: a response has none', async () => {
    const { xml, headers } = await call();

    // Decoding would hide a BOM, but not from the length.
    expect([xml[0], Number(headers['content-length'])]).toEqual(['<', Buffer.byteLength(xml)]);
  });

  it('SoapCore 135: the action "" routes by the body', async () => {
    expect((await call({ headers: { soapaction: '""' } })).xml).toContain('<NotifyArrivalResponse');
  });

  it('metro-jax-ws 708: the action may be unquoted', async () => {
    expect((await call({ headers: { soapaction: 'NotifyArrival' } })).xml).toContain(
      '<NotifyArrivalResponse',
    );
  });

  it.each([{}, { body: '<' }, wsdl('wsdl')])('SoapCore 444: no reply is chunked (%#)', async (request) => {
    const { headers } = await call(request);

    expect(headers).toHaveProperty('content-length');
    expect(headers).not.toHaveProperty('transfer-encoding');
  });

  it('openwsman 24: an optional header is ignored', async () => {
    expect(await call({ body: withHeader('<Locale xmlns="urn:x" soap:mustUnderstand="0"/>') })).toMatchObject(
      { status: 200 },
    );
  });

  it('metro-jax-ws 628: a MustUnderstand fault names the header, and nothing is published', async () => {
    expect(await call({ body: withHeader('<Locale xmlns="urn:x" soap:mustUnderstand="1"/>') })).toMatchObject(
      {
        status: 500,
        faultcode: 'soap:MustUnderstand',
        faultstring: expect.stringContaining('{urn:x}Locale'),
        xml: expect.not.stringContaining('detail'),
      },
    );
    expect(published()).toEqual([]);
  });
});
