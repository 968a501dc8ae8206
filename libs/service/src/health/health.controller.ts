import { Controller, Get, Header, Res } from '@nestjs/common';
import { ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import { TelemetrySdk } from '@trimodal/telemetry';
import type { FastifyReply } from 'fastify';
import { Access } from '../access/guard';
import { Readiness } from './readiness';

const Text = (status: number, description: string, example: string): MethodDecorator =>
  ApiResponse({ status, description, content: { 'text/plain': { schema: { type: 'string' }, example } } });

@ApiTags('Health')
@Controller()
export class HealthController {
  constructor(
    private readonly readiness: Readiness,
    private readonly telemetry: TelemetrySdk,
  ) {}

  @Get('status')
  @Access('public')
  @ApiOperation({ summary: 'Whether the process can work. It depends on no other service.' })
  @Text(200, 'It can.', 'OK')
  status(): string {
    return 'OK';
  }

  @Get('ready')
  @Access('public')
  @ApiOperation({ summary: 'Whether the app can take traffic.' })
  @Text(200, 'It can.', 'OK')
  @Text(503, 'Why it cannot.', 'Kafka is not available')
  async ready(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    const problems = await this.readiness.problems();
    if (problems.length === 0) return 'OK';
    reply.status(503);
    return problems.map(({ summary }) => summary).join('\n');
  }

  @Get('metrics')
  @Access('public')
  @Header('content-type', 'text/plain; version=0.0.4; charset=utf-8')
  @ApiOperation({ summary: 'Metrics for Prometheus.' })
  @Text(200, 'The text exposition format.', 'process_memory_usage 153092096')
  metrics(): Promise<string> {
    return this.telemetry.scrape();
  }
}
