import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Transform, Type } from 'class-transformer';
import { IsBoolean, IsInt, IsOptional, IsString, Matches, Max, Min } from 'class-validator';

const HOUR = /^\d{4}-\d\d-\d\dT([01]\d|2[0-3])$/;
const IsHour = (): PropertyDecorator =>
  Matches(HOUR, { message: '$property must be a UTC hour, such as 2027-01-02T13' });

export class TopicParams {
  @ApiProperty({ example: 'train.events' })
  @IsString()
  topic!: string;
}

export class HourParams extends TopicParams {
  @ApiProperty({ description: 'In UTC.', example: '2027-01-02T13', pattern: HOUR.source })
  @IsHour()
  hour!: string;
}

export class TreeQuery {
  @ApiPropertyOptional({
    description: 'The dropped records, by the hour in which they reached Kafka.',
    default: false,
  })
  @Transform(({ value }: { value: unknown }) =>
    value === 'true' || value === 'false' ? value === 'true' : value,
  )
  @IsBoolean()
  dropped: boolean = false;
}

export class HoursQuery extends TreeQuery {
  @ApiPropertyOptional({ description: 'Only hours before this one.', pattern: HOUR.source })
  @IsOptional()
  @IsHour()
  before?: string;

  @ApiPropertyOptional({
    description: 'How many of the newest hours.',
    type: 'integer',
    minimum: 1,
    maximum: 10_000,
    default: 1000,
  })
  @Type(() => Number)
  @IsInt()
  @Min(1)
  @Max(10_000)
  limit: number = 1000;
}
