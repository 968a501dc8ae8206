import { applyDecorators, type Type as Class } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { SOURCE_FAMILIES, type SourceFamily } from '@trimodal/events';
import { schemaRef } from '@trimodal/service';
import { Type } from 'class-transformer';
import { ArrayMaxSize, ArrayNotEmpty, IsArray, IsObject, IsOptional, ValidateNested } from 'class-validator';
import { DriverKey, Id, Name, OneOf, Options, Switch, VehicleName } from '../requests/fields';
import { PeriodScope } from '../requests/scope';

export const EVENT_BACKENDS = ['SOURCE_DB', 'EVENTHUB_DB'] as const;
export type EventBackend = (typeof EVENT_BACKENDS)[number];

const Backend = (): PropertyDecorator =>
  OneOf(EVENT_BACKENDS, {
    description:
      '`SOURCE_DB` reads the source itself, and `EVENTHUB_DB` what was imported or sent to the hub. Unset: `SOURCE_DB` for the sessions of `sessionIds`, else `EVENTHUB_DB`.',
    optional: true,
  });

const SessionIds = (): PropertyDecorator =>
  Id({ description: 'The file sessions, for `TACHOGRAPH_FILE_SESSION`.', optional: true, list: true });

function Nested(type: Class, description: string, { mayBeEmpty = false } = {}): PropertyDecorator {
  const anyOf = [schemaRef(type.name), { type: 'object', maxProperties: 0 }];
  return applyDecorators(
    ApiProperty(mayBeEmpty ? { type: Object, anyOf, description, required: false } : { type, description }),
    IsObject(),
    ValidateNested(),
    Type(() => type),
  );
}

export class SourceInput {
  @OneOf(SOURCE_FAMILIES)
  sourceFamily!: SourceFamily;

  @Backend()
  eventBackend?: EventBackend;

  @SessionIds()
  sessionIds?: string[];
}

export class SourceSelection extends PeriodScope {
  @DriverKey({ description: 'Without a driver or a vehicle, everybody is selected.', optional: true })
  driverKey?: string;

  @DriverKey({ optional: true, list: true })
  driverKeys?: string[];

  @VehicleName({ description: 'Keys, VINs or telematics ids.', optional: true, list: true })
  vehicleKeys?: string[];

  @Switch('Also load the events of the vehicles that the drivers used. Default: true.')
  expandVehicleEvents?: boolean;

  @ApiProperty({ type: [SourceInput], required: false, description: 'Unset: all that the hub holds.' })
  @IsOptional()
  @IsArray()
  @ArrayNotEmpty()
  @ArrayMaxSize(100)
  @IsObject({ each: true })
  @ValidateNested({ each: true })
  @Type(() => SourceInput)
  sourceInputs?: SourceInput[];

  @OneOf(SOURCE_FAMILIES, {
    description: 'Short for `sourceInputs` on one backend.',
    optional: true,
    list: true,
  })
  sourceFamilies?: SourceFamily[];

  @Backend()
  eventBackend?: EventBackend;

  @SessionIds()
  sessionIds?: string[];
}

class PlanOptions {
  @Options(
    '`strategy` (`DRIVER`, `VEHICLE` or `NONE`), `includeAllPartitions`, `attachVehicleEvidence`, `vehicleEvidencePaddingMinutes` and `includeDebug`.',
  )
  partitioning?: Record<string, unknown>;

  @Options("The plan's parameters, which the plan list gives with their defaults.")
  parameters?: Record<string, unknown>;
}

export class ExecutionRequest extends PlanOptions {
  @Name({ description: "A plan's key or alias.", example: 'driver-working-time-v1' })
  processingPlanKey!: string;

  @Nested(SourceSelection, 'Whose events, of which period, from where.')
  sourceSelection!: SourceSelection;
}

export class ProfileRequest extends PlanOptions {
  @Name({ description: "A plan's key or alias.", example: 'tachograph-driver-esper-v1' })
  profileKey!: string;

  @IsOptional()
  @Nested(SourceSelection, 'A source selection. An empty one gives no partitions, and a warning.', {
    mayBeEmpty: true,
  })
  scope?: SourceSelection;
}
