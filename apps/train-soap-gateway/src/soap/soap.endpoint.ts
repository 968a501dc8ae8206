import { randomBytes } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Counter, isValidTraceId } from '@opentelemetry/api';
import { Config } from '@trimodal/config';
import type { FaultDetail, TrainInfoPortType } from '@trimodal/schemas/train-info.generated';
import { type Caller, keyOf, KeyRing } from '@trimodal/service';
import {
  type Addressing,
  checkUnderstood,
  createPayloadReader,
  type Envelope,
  findOperation,
  type Operation,
  type PayloadReader,
  readEnvelope,
  SoapFault,
  writeAddressing,
  writeEnvelope,
  writeFault,
  writePayload,
} from '@trimodal/soap';
import { currentTraceId, Log, Telemetry } from '@trimodal/telemetry';
import { toFault } from './faults';
import { TRAIN_INFO } from './train-info';
import { TrainInfoService } from './train-info.service';

export interface Answer {
  status: number;
  xml: string;
}

/** Turns the text of a request into that of its answer. */
@Injectable()
export class SoapEndpoint implements OnModuleInit {
  private readPayload!: PayloadReader;
  /** Counted apart, so that reads which wait for PostgreSQL cannot crowd out notifications. */
  private readonly waiting = { read: 0, write: 0 };
  private readonly answers = new Map(TRAIN_INFO.operations.map(({ name }) => [name, 0]));
  private readonly faults: Counter;

  constructor(
    private readonly service: TrainInfoService,
    private readonly keyRing: KeyRing,
    private readonly config: Config,
    private readonly log: Log,
    { meter }: Telemetry,
  ) {
    // Observed, since a plain counter would sort and hash its labels for every request.
    meter
      .createObservableCounter('trimodal.soap.answers', {
        description: 'SOAP requests that succeeded, by operation',
      })
      .addCallback((counter) =>
        this.answers.forEach((count, operation) => counter.observe(count, { operation })),
      );
    this.faults = meter.createCounter('trimodal.soap.faults', {
      description: 'SOAP faults, by faultcode and reason',
    });
    // An alert on a rise needs a series that was there before.
    for (const reason of ['UNAVAILABLE', 'BUSY', 'INTERNAL_ERROR'])
      this.faults.add(0, { faultcode: 'Server', reason });
  }

  async onModuleInit(): Promise<void> {
    this.readPayload = await createPayloadReader(TRAIN_INFO);
  }

  async answer(text: string, headers: IncomingHttpHeaders): Promise<Answer> {
    let envelope: Envelope | undefined;
    try {
      envelope = readEnvelope(text);
      checkUnderstood(envelope);
      const operation = findOperation(TRAIN_INFO, headers.soapaction as string | undefined, envelope.payload);
      const response = await this.perform(
        operation,
        envelope,
        keyOf(headers.authorization) ?? envelope.password,
      );
      const header = envelope.addressing && writeAddressing(envelope.addressing, operation.responseAction);
      return {
        status: 200,
        xml: writeEnvelope(writePayload(TRAIN_INFO, operation.response, response), header),
      };
    } catch (error) {
      return this.answerFailure(error, envelope?.addressing);
    }
  }

  answerFailure(err: unknown, addressing?: Addressing): Answer {
    // With tracing turned off, the caller still needs something to find in the log.
    const active = currentTraceId();
    const trace_id = active && isValidTraceId(active) ? active : randomBytes(16).toString('hex');
    const fault = toFault(err, trace_id);
    const { faultCode, reason, message } = fault;
    this.faults.add(1, { faultcode: faultCode, reason });
    if (reason === 'INTERNAL_ERROR') this.log.error({ err, trace_id }, 'A SOAP request failed');
    else if (faultCode === 'Server')
      this.log.warn({ reason, cause: String(err), trace_id }, 'A SOAP request could not be served');
    else this.log.info({ reason }, 'Refused a SOAP request');

    const detail = writePayload(TRAIN_INFO, TRAIN_INFO.fault, {
      code: reason,
      message,
    } satisfies FaultDetail);
    const header = addressing && writeAddressing(addressing);
    return { status: fault.httpStatus, xml: writeEnvelope(writeFault(fault, detail), header) };
  }

  private async perform(operation: Operation, { payload }: Envelope, key?: string): Promise<object> {
    const name = operation.name as keyof TrainInfoPortType<Caller>;
    const scope = name === 'GetTrainStatus' ? 'read' : 'write';
    const caller = this.keyRing.admit(key, scope);
    const request = this.readPayload(operation.request, payload!);
    if (this.waiting[scope] >= this.config.rail.maxWaitingRequests) {
      throw new SoapFault('Server', 'BUSY', 'Too many requests are waiting. Send this one again.');
    }

    this.waiting[scope]++;
    try {
      // The schema that passed the request is the one that its class was generated from.
      const response = await this.service[name](request as never, caller);
      this.answers.set(name, this.answers.get(name)! + 1);
      return response;
    } finally {
      this.waiting[scope]--;
    }
  }
}
