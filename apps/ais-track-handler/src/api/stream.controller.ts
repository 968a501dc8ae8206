import { PassThrough } from 'node:stream';
import { Controller, Get, Query, Res, ServiceUnavailableException } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Track } from '@trimodal/events';
import type { FastifyReply } from 'fastify';
import { contains } from './area';
import { trackFeature } from './geojson';
import { type Listener, type LiveTrack, LiveTracks } from './live-tracks';
import { StreamQuery } from './requests';

const MAX_CLIENTS = 200;
/** A client that falls this far behind is dropped. A browser then reconnects by itself. */
const MAX_BACKLOG_BYTES = 16 * 1024 * 1024;
/** Proxies close a connection that stays silent. */
const KEEP_ALIVE_MS = 15_000;

@ApiTags('Tracks')
@Controller('api/ais/stream')
export class StreamController {
  constructor(private readonly live: LiveTracks) {}

  @Get()
  @ApiOperation({
    summary: 'Follow the tracks',
    description:
      'It misses nothing once it is open, and replays nothing: open it, then list the tracks, and keep the highest `version`.',
  })
  @ApiOkResponse({
    description:
      "Server-sent events, one for each update. An event's data is a `Track`, or with `format=geojson` a `TrackFeature`.",
    content: { 'text/event-stream': { schema: { type: 'string' } } },
  })
  async follow(@Query() query: StreamQuery, @Res() reply: FastifyReply): Promise<void> {
    if (this.live.listenerCount >= MAX_CLIENTS) {
      throw new ServiceUnavailableException(`This replica already serves ${MAX_CLIENTS} streams`);
    }
    const events = new PassThrough();
    const write = (text: string): void => {
      if (events.writableLength > MAX_BACKLOG_BYTES) reply.raw.destroy();
      else if (events.writable) events.write(text);
    };
    const listener: Listener = {
      update: (tracks) => write(eventsOf(tracks, query)),
      end: () => events.end(),
    };
    const keepAlive = setInterval(write, KEEP_ALIVE_MS, ':\n\n');
    reply.raw.once('close', () => {
      clearInterval(keepAlive);
      this.live.remove(listener);
    });

    // The headers go out with the first bytes.
    write('retry: 2000\n\n');
    await this.live.add(listener).catch((cause: unknown) => {
      throw new ServiceUnavailableException('Kafka is not available', { cause });
    });
    reply
      .type('text/event-stream')
      .headers({ 'cache-control': 'no-store', 'x-accel-buffering': 'no' })
      .send(events);
  }
}

function eventsOf(tracks: LiveTrack[], query: StreamQuery): string {
  return tracks
    .filter(({ track }) => isWanted(track, query))
    .map(
      ({ track, json }) =>
        `data: ${query.format === 'geojson' ? JSON.stringify(trackFeature(track)) : json}\n\n`,
    )
    .join('');
}

function isWanted({ kind, latitude, longitude }: Track, query: StreamQuery): boolean {
  if (query.kind && !query.kind.includes(kind)) return false;
  return (
    !query.bbox || (latitude !== null && longitude !== null && contains(query.bbox, latitude, longitude))
  );
}
