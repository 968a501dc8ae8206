import { ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { IsInt, IsOptional, IsString, Matches, Max, Min } from 'class-validator';

const MAX_LIMIT = 1000;

export class PageQuery {
  @ApiPropertyOptional({ type: 'integer', minimum: 1, maximum: MAX_LIMIT, default: 100 })
  @Type(() => Number)
  @IsInt()
  @Min(1)
  @Max(MAX_LIMIT)
  limit = 100;

  @ApiPropertyOptional({ description: 'The `next` of the page before.' })
  @IsOptional()
  @IsString()
  cursor?: string;
}

export class TrainsQuery extends PageQuery {
  @ApiPropertyOptional({ description: 'A part of the train number. Letter case and spaces do not count.' })
  @IsOptional()
  @IsString()
  search?: string;
}

export class MovementsQuery extends PageQuery {
  @IsOptional()
  @Matches(/^-?\d{1,14}_\d{1,18}$/, { message: 'cursor must be the "next" of an earlier page' })
  override cursor?: string;
}
