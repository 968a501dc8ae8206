// Each decorator validates a kind of field and documents it.
import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import type { Parameter } from '@trimodal/processing';
import { Transform } from 'class-transformer';
import { ArrayMaxSize, ArrayNotEmpty, IsArray, IsOptional, ValidateBy } from 'class-validator';
import { AN_INSTANT, readPeriodEdge } from './instant';
import { isObject } from './json';
import {
  A_DRIVER_KEY,
  A_TENANT_KEY,
  A_VEHICLE_KEY,
  ID,
  readDriverKey,
  readVehicleKey,
  TENANT_KEY,
} from './keys';

const MAX_LIST_LENGTH = 20_000;

export interface FieldOptions {
  description?: string;
  example?: unknown;
  optional?: boolean;
  list?: boolean;
}

interface Kind {
  /** Worded to follow "must be". */
  expected: string | ((value: unknown) => string);
  /** The value in its one spelling, or undefined where it is not of this kind. */
  read: (value: unknown) => unknown;
  schema: object;
}

function field(
  { expected, read, schema }: Kind,
  { optional, list, ...docs }: FieldOptions,
): PropertyDecorator {
  const spell = (value: unknown): unknown => read(value) ?? value;
  const validator = {
    validate: (value: unknown) => read(value) !== undefined,
    defaultMessage: (args?: { value: unknown }) =>
      `$property must ${list ? 'each ' : ''}be ${typeof expected === 'string' ? expected : expected(args?.value)}`,
  };
  return applyDecorators(
    ApiProperty({ ...schema, ...docs, isArray: list, required: !optional }),
    Transform(({ value }) => (Array.isArray(value) ? value.map(spell) : spell(value ?? undefined))),
    ValidateBy({ name: 'kind', validator }, { each: list }),
    ...(list ? [IsArray(), ArrayNotEmpty(), ArrayMaxSize(MAX_LIST_LENGTH)] : []),
    ...(optional ? [IsOptional()] : []),
  );
}

function matching(pattern: RegExp): (value: unknown) => string | undefined {
  return (value) => (typeof value === 'string' && pattern.test(value) ? value : undefined);
}

export function TenantKey(options: FieldOptions = {}): PropertyDecorator {
  return field(
    {
      expected: A_TENANT_KEY,
      read: matching(TENANT_KEY),
      schema: { type: String, pattern: TENANT_KEY.source },
    },
    { example: 'default', ...options },
  );
}

export function DriverKey(options: FieldOptions = {}): PropertyDecorator {
  return field({ expected: A_DRIVER_KEY, read: readDriverKey, schema: { type: String } }, options);
}

/** A key, or one of its aliases. */
export function VehicleName(options: FieldOptions = {}): PropertyDecorator {
  const read = (value: unknown): unknown => readVehicleKey(value) ?? matching(/^.{1,64}$/)(value);
  const expected = `${A_VEHICLE_KEY}, or a VIN or telematics id`;
  return field({ expected, read, schema: { type: String } }, options);
}

export function Id(options: FieldOptions = {}): PropertyDecorator {
  const read = (value: unknown): unknown => matching(ID)(value)?.toLowerCase();
  return field(
    { expected: 'an id of 8-4-4-4-12 hex digits', read, schema: { type: String, format: 'uuid' } },
    options,
  );
}

export function Name(options: FieldOptions = {}): PropertyDecorator {
  const expected = 'a text of 1 to 200 characters';
  return field({ expected, read: matching(/^.{1,200}$/), schema: { type: String } }, options);
}

export function PeriodEdge(options: FieldOptions = {}): PropertyDecorator {
  const read = (value: unknown): unknown => (readPeriodEdge(value) === undefined ? undefined : value);
  return field({ expected: AN_INSTANT, read, schema: { type: String } }, options);
}

export function OneOf(choices: readonly string[], options: FieldOptions = {}): PropertyDecorator {
  const expected = (value: unknown): string => {
    const stranger = [value].flat().find((item) => !choices.includes(item as string));
    return `one of ${choices.join(', ')}${typeof stranger === 'string' ? `, not "${stranger.slice(0, 80)}"` : ''}`;
  };
  const read = (value: unknown): unknown => choices.find((choice) => choice === value);
  return field({ expected, read, schema: { type: String, enum: choices } }, options);
}

/** A plan's numeric parameter, in a query string. */
export function QueryParameter(parameter: Parameter<number>): PropertyDecorator {
  const { expected, description } = parameter;
  const read = (value: unknown): unknown => {
    const amount = typeof value === 'number' || matching(/\S/)(value) ? Number(value) : NaN;
    return parameter.accepts(amount) ? amount : undefined;
  };
  return field(
    { expected, read, schema: { type: Number, default: parameter.default } },
    { description, optional: true },
  );
}

export function Switch(description: string): PropertyDecorator {
  const read = (value: unknown): unknown => (typeof value === 'boolean' ? value : undefined);
  return field(
    { expected: 'true or false', read, schema: { type: Boolean } },
    { description, optional: true },
  );
}

/** A switch in a query, where every value is text. */
export function QuerySwitch(description: string): PropertyDecorator {
  const read = (value: unknown): unknown => [true, false].find((flag) => `${flag}` === String(value));
  return field(
    { expected: 'true or false', read, schema: { type: Boolean } },
    { description, optional: true },
  );
}

/** An object whose fields something else checks. */
export function Options(description: string): PropertyDecorator {
  const read = (value: unknown): unknown => (isObject(value) ? value : undefined);
  const schema = { type: Object, additionalProperties: true };
  return field({ expected: 'an object', read, schema }, { description, optional: true });
}
