import { Injectable } from '@nestjs/common';
import { Config } from '@trimodal/config';
import {
  checkMediaType,
  clientFault,
  decodeText,
  SOAP_CONTENT_TYPE,
  type SoapFault,
  writeWsdl,
} from '@trimodal/soap';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { inflate, MAX_BODY_BYTES } from './inflate';
import { type Answer, SoapEndpoint } from './soap.endpoint';
import { SERVICE_PATH, TRAIN_INFO } from './train-info';

const PREFIX = '/soap';
const NO_BODY = Buffer.alloc(0);

/**
 * The HTTP side of SOAP. It is a Fastify plugin, not a controller, because only a plugin can have a body
 * parser, an error handler and a 404 of its own while other paths keep Nest's.
 */
@Injectable()
export class SoapRoutes {
  constructor(
    private readonly endpoint: SoapEndpoint,
    private readonly config: Config,
  ) {}

  async addTo(fastify: FastifyInstance): Promise<void> {
    await fastify.register((soap, _options, done) => done(void this.define(soap)), { prefix: PREFIX });
  }

  private define(soap: FastifyInstance): void {
    soap.removeAllContentTypeParsers();
    // Fastify remembers which parser a Content-Type has only where that parser names it.
    for (const type of ['text/xml', '*']) {
      soap.addContentTypeParser(
        type,
        { parseAs: 'buffer', bodyLimit: MAX_BODY_BYTES },
        (_request, body, done) => done(null, body),
      );
    }
    soap.setErrorHandler((error, request, reply) => {
      // Fastify would close on a body that is too large, and a client that is still sending would miss the fault.
      reply.removeHeader('connection');
      request.raw.resume();
      send(reply, this.endpoint.answerFailure(error));
    });
    soap.setNotFoundHandler((request, reply) => {
      throw request.url.split('?')[0] === SERVICE_PATH ? wrongMethod(reply) : unknownPath();
    });

    const path = SERVICE_PATH.slice(PREFIX.length);
    soap.get(path, { config: { access: 'public' } }, (request, reply) => this.describe(request, reply));
    soap.post(path, { config: { access: 'own' } }, (request, reply) => this.call(request, reply));
  }

  private describe(request: FastifyRequest, reply: FastifyReply): void {
    if (!/\?(.*&)?(single)?wsdl(=|&|$)/i.test(request.url)) throw wrongMethod(reply);
    const origin =
      this.config.publicUrls.rail?.replace(/\/+$/, '') ?? `${request.protocol}://${request.host}`;
    send(reply, { status: 200, xml: writeWsdl(TRAIN_INFO, origin + SERVICE_PATH) });
  }

  private async call({ headers, body }: FastifyRequest, reply: FastifyReply): Promise<void> {
    const contentType = headers['content-type'] ?? '';
    checkMediaType(contentType);
    const bytes = inflate((body as Buffer | undefined) ?? NO_BODY, headers['content-encoding']);
    send(reply, await this.endpoint.answer(decodeText(bytes, contentType), headers));
  }
}

function send(reply: FastifyReply, { status, xml }: Answer): void {
  void reply.code(status).header('content-type', SOAP_CONTENT_TYPE).send(xml);
}

function wrongMethod(reply: FastifyReply): SoapFault {
  void reply.header('allow', 'GET, HEAD, POST');
  return clientFault('METHOD_NOT_ALLOWED', `POST a SOAP envelope, or GET ${SERVICE_PATH}?wsdl.`, 405);
}

function unknownPath(): SoapFault {
  return clientFault(
    'NOT_FOUND',
    `There is no service at this path. The one service is ${SERVICE_PATH}.`,
    404,
  );
}
