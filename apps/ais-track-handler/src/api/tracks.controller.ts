import {
  BadRequestException,
  Controller,
  Get,
  NotFoundException,
  Param,
  Query,
  Req,
  Res,
} from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Track } from '@trimodal/events';
import { Fails, Returns, schemaRef } from '@trimodal/service';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { PathFeature } from './geojson';
import type { MessagePage, TrackFeatures, TrackPage } from './pages';
import { MAX_FEATURES, MAX_TRACKS, MessagesQuery, PathQuery, TrackParams, TracksQuery } from './requests';
import { TrackQueries } from './track-queries';

const GEOJSON = 'application/geo+json';
const TRACKS_PER_PAGE = 1000;

const FailsIfUnknown = (): MethodDecorator => Fails(404, 'Nothing has been heard from this MMSI.');

@ApiTags('Tracks')
@Controller('api/ais/tracks')
export class TracksController {
  constructor(private readonly queries: TrackQueries) {}

  @Get()
  @ApiOperation({
    summary: 'Search the tracks',
    description: `GeoJSON comes with \`format\`, or \`Accept: ${GEOJSON}\`.`,
  })
  @ApiOkResponse({
    description: 'A page of tracks, in order of MMSI.',
    content: {
      'application/json': { schema: schemaRef('TrackPage') },
      [GEOJSON]: { schema: schemaRef('TrackFeatures') },
    },
  })
  async list(
    @Query() query: TracksQuery,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<TrackPage | TrackFeatures> {
    const { format = request.headers.accept?.includes(GEOJSON) ? 'geojson' : 'json', limit } = query;
    reply.header('vary', 'accept');
    if (format === 'geojson')
      return asGeoJson(reply, await this.queries.features(query, limit ?? MAX_FEATURES));
    if (limit && limit > MAX_TRACKS)
      throw new BadRequestException([`limit must be at most ${MAX_TRACKS}, except for GeoJSON`]);
    return this.queries.tracks(query, limit ?? TRACKS_PER_PAGE);
  }

  @Get(':mmsi')
  @ApiOperation({ summary: 'One track' })
  @Returns('Track', 'All that is known of the station.')
  @FailsIfUnknown()
  async track(@Param() { mmsi }: TrackParams): Promise<Track> {
    const track = await this.queries.track(mmsi);
    if (!track) throw new NotFoundException(`There is no track with the MMSI ${mmsi}`);
    return track;
  }

  @Get(':mmsi/messages')
  @ApiOperation({ summary: "A track's messages" })
  @Returns('MessagePage', 'A page of messages, oldest first unless `order` says otherwise.')
  @FailsIfUnknown()
  async messages(@Param() params: TrackParams, @Query() query: MessagesQuery): Promise<MessagePage> {
    return this.queries.messages(await this.track(params), query);
  }

  @Get(':mmsi/path')
  @ApiOperation({ summary: 'Where a track has been' })
  @ApiOkResponse({
    description: 'Its own positions, oldest first, without impossible jumps.',
    content: { [GEOJSON]: { schema: schemaRef('PathFeature') } },
  })
  @FailsIfUnknown()
  async path(
    @Param() params: TrackParams,
    @Query() query: PathQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<PathFeature> {
    return asGeoJson(reply, await this.queries.path(await this.track(params), query));
  }
}

function asGeoJson<Body>(reply: FastifyReply, body: Body): Body {
  reply.type(GEOJSON);
  return body;
}
