import { JsonLines } from './codec/json-writer';
import { pack, type PackedMessage } from './codec/packed';
import type { Payload } from './codec/payload';
import { readMessage, type Reception } from './codec/read-values';
import type { Form } from './layout/form';
import type { AisMessage } from './messages.generated';
import { type DecoderState, type NmeaRecord, NmeaStream, type Outcome } from './nmea/stream';

export interface Decoded extends Outcome {
  messages: AisMessage[];
  /** The same messages, packed, if the decoder was asked for that. */
  packed: PackedMessage[];
}

/** Decodes records into messages. */
export class AisDecoder extends NmeaStream {
  private messages: AisMessage[] = [];
  private packed: PackedMessage[] = [];

  constructor(
    state?: DecoderState | null,
    private readonly options: { pack?: boolean } = {},
  ) {
    super(state);
  }

  decode(record: NmeaRecord): Decoded {
    this.messages = [];
    this.packed = [];
    const { lines, ignored, rejections } = this.read(record);
    return { lines, ignored, rejections, messages: this.messages, packed: this.packed };
  }

  protected accept(form: Form, payload: Payload, reception: Reception): void {
    this.messages.push(readMessage(form, payload, reception));
    if (this.options.pack) this.packed.push(pack(payload, reception));
  }
}

export interface DecodedJson extends Outcome {
  messageCount: number;
  /** One message a line. The next `decode`, of any decoder, overwrites these bytes. */
  json: Buffer;
}

/** Decodes records into JSON lines, with no objects in between. */
export class AisJsonDecoder extends NmeaStream {
  private readonly output = new JsonLines();
  private messageCount = 0;

  decode(record: NmeaRecord): DecodedJson {
    this.messageCount = 0;
    const outcome = this.read(record);
    return { ...outcome, messageCount: this.messageCount, json: this.output.take() };
  }

  protected accept(form: Form, payload: Payload, reception: Reception): void {
    this.messageCount++;
    this.output.add(form, payload, reception);
  }
}
