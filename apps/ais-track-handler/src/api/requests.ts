import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { STATION_KINDS, type StationKind } from '@trimodal/events';
import { readIsoTime } from '@trimodal/processing/iso-time';
import { Transform } from 'class-transformer';
import {
  IsBoolean,
  IsDate,
  IsIn,
  IsObject,
  IsOptional,
  IsString,
  Matches,
  MaxLength,
  ValidateBy,
} from 'class-validator';
import { type Area, readArea } from './area';

const MAX_MMSI = 2 ** 30 - 1;
export const MAX_TRACKS = 10_000;
export const MAX_FEATURES = 50_000;

/** Reads a parameter's text. What `read` cannot use stays text, for the validators to refuse. */
function Read(read: (text: string) => unknown): PropertyDecorator {
  return Transform(({ value }) => read(String(value)) ?? String(value));
}

function Whole(min: number, max: number): PropertyDecorator {
  const validator = {
    validate: (value: unknown) => typeof value === 'number' && value >= min && value <= max,
    defaultMessage: () => `$property must be a whole number from ${min} to ${max}`,
  };
  return applyDecorators(
    Read((text) => (/^\d+$/.test(text) ? Number(text) : undefined)),
    ValidateBy({ name: 'whole', validator }),
  );
}

function Limit(description: string, maximum: number): PropertyDecorator {
  return applyDecorators(
    ApiPropertyOptional({ description, type: 'integer', minimum: 1, maximum }),
    IsOptional(),
    Whole(1, maximum),
  );
}

/** A time without a zone would mean something else on each server. */
function readTime(text: string): Date | undefined {
  // An offset's plus sign arrives as a space unless the client escapes it.
  const time = text.replace(/ (?=\d\d:\d\d$)/, '+');
  const atMs = readIsoTime(time.length === 'YYYY-MM-DD'.length ? `${time}T00:00Z` : time);
  return atMs === undefined ? undefined : new Date(atMs);
}

function Time(description: string): PropertyDecorator {
  return applyDecorators(
    ApiPropertyOptional({ description, type: 'string', format: 'date-time' }),
    Read(readTime),
    IsOptional(),
    IsDate({ message: '$property must be a date, or a time with a zone such as 2026-01-31T12:00:00Z' }),
  );
}

function Cursor(form: RegExp): PropertyDecorator {
  return applyDecorators(
    ApiPropertyOptional({ description: 'The `next` of the page before.', type: 'string' }),
    IsOptional(),
    Matches(form, { message: 'cursor must be the "next" of an earlier page' }),
  );
}

export class TrackParams {
  @ApiProperty({ type: 'integer', description: 'With or without leading zeros.', example: 219004321 })
  @Whole(0, MAX_MMSI)
  mmsi!: number;
}

export class StreamQuery {
  @ApiPropertyOptional({
    type: 'string',
    description: '`west,south,east,north` in degrees. `170,-20,-170,0` spans the antimeridian.',
  })
  @Read(readArea)
  @IsOptional()
  @IsObject({ message: 'bbox must be west,south,east,north in degrees, with south not above north' })
  bbox?: Area;

  @ApiPropertyOptional({
    enum: STATION_KINDS,
    isArray: true,
    description: 'One or more, with commas between.',
  })
  @Read((text) => text.toUpperCase().split(','))
  @IsOptional()
  @IsIn(STATION_KINDS, { each: true })
  kind?: StationKind[];

  @ApiPropertyOptional({ enum: ['json', 'geojson'], description: 'GeoJSON holds only what a map needs.' })
  @Read((text) => text.toLowerCase())
  @IsOptional()
  @IsIn(['json', 'geojson'])
  format?: 'json' | 'geojson';
}

export class TracksQuery extends StreamQuery {
  @ApiPropertyOptional({ description: 'A part of the name or the call sign, in any letter case.' })
  @IsOptional()
  @IsString()
  @MaxLength(100)
  name?: string;

  @Time('Only tracks whose `lastSeen` is this or later.')
  since?: Date;

  @ApiPropertyOptional({ type: 'boolean', description: 'Only tracks that have, or have not, fallen silent.' })
  @Read((text) => ({ true: true, false: false })[text])
  @IsOptional()
  @IsBoolean()
  lost?: boolean;

  @Limit(`JSON: 1000 by default, at most ${MAX_TRACKS}. GeoJSON: the maximum by default.`, MAX_FEATURES)
  limit?: number;

  @Cursor(/^\d{1,10}$/)
  cursor?: string;
}

export class PeriodQuery {
  @Time('Only what was received at this time or later.')
  since?: Date;

  @Time('Only what was received before this time.')
  until?: Date;
}

export class MessagesQuery extends PeriodQuery {
  @ApiPropertyOptional({ enum: ['asc', 'desc'], default: 'asc', description: 'By `receivedAt`.' })
  @IsIn(['asc', 'desc'])
  order: 'asc' | 'desc' = 'asc';

  @Limit('Messages on a page: 1000 by default.', 10_000)
  limit = 1000;

  @Cursor(/^\d{1,14}_\d{1,10}$/)
  cursor?: string;
}

export class PathQuery extends PeriodQuery {
  @Limit("How many of the period's newest positions: 10000 by default.", 100_000)
  limit = 10_000;
}

export class NmeaQuery {
  @ApiPropertyOptional({
    type: 'string',
    description: 'The receiver, for lines that name none.',
    default: 'http',
  })
  @Matches(/^.{1,256}$/, { message: 'source must be one name of 1 to 256 characters' })
  source = 'http';
}
