import { BadRequestException, Body, Controller, HttpCode, Post, Query } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiOperation, ApiTags } from '@nestjs/swagger';
import { Config } from '@trimodal/config';
import { nmeaRecordValues } from '@trimodal/events';
import { KafkaClient } from '@trimodal/kafka';
import { Returns } from '@trimodal/service';
import { NmeaQuery } from './requests';

export interface NmeaAccepted {
  /** The key of the records. */
  source: string;
  bytes: number;
}

const EXAMPLE = [
  '!AIVDM,1,1,,A,13@nu`@P1j0gH>PP8AT3JBip0000,0*7A',
  '!AIVDM,2,1,0,A,53@nu`@00000@Dlw400@Dlv1<PU00000000000160000000Ht012h@DP0000,0*51',
  '!AIVDM,2,2,0,A,00000000000,2*24',
].join('\n');

@ApiTags('Input')
@Controller('api/ais/nmea')
export class NmeaController {
  constructor(
    private readonly kafka: KafkaClient,
    private readonly config: Config,
  ) {}

  @Post()
  @HttpCode(202)
  @ApiOperation({
    summary: 'Put NMEA lines on the input topic',
    description:
      'Lines are checked later: one that cannot be used goes to the topic of rejected lines, with its reason.',
  })
  @ApiConsumes('text/plain')
  @ApiBody({ schema: { type: 'string', example: EXAMPLE } })
  @Returns('NmeaAccepted', 'Kafka has the lines.', 202)
  async accept(@Query() { source }: NmeaQuery, @Body() body: unknown): Promise<NmeaAccepted> {
    if (!Buffer.isBuffer(body) || body.length === 0) {
      throw new BadRequestException(['the body must be NMEA lines, sent as text/plain']);
    }
    const topic = this.config.topics.nmea.name;
    await this.kafka.send(nmeaRecordValues(body).map((value) => ({ topic, key: source, value })));
    return { source, bytes: body.length };
  }
}
