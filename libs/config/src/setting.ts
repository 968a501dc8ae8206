// Each decorator declares a setting once: how it is read, how it is validated, and how the reference describes it.
import bytes from 'bytes';
import { IsBoolean, IsIn, IsOptional, ValidateBy, ValidateNested } from 'class-validator';
import ms, { type StringValue } from 'ms';

export type SectionClass = new () => object;

export interface Setting {
  key: string;
  description: string;
  /** What a value looks like, for the reference. */
  form: string;
  /** Turns what the file or the environment says into the typed value. What it cannot read stays invalid. */
  read(raw: unknown): unknown;
  /** Spells a typed value as a user would. */
  show(value: unknown): string;
  /** A group of settings, or a list of such groups. */
  nested?: { type: SectionClass; list: boolean };
  /** The environment gives it as YAML. */
  structured?: boolean;
}

interface Options {
  optional?: boolean;
}

const declared = new Map<object, Setting[]>();

export function settingsOf(section: object): Setting[] {
  const prototype = Object.getPrototypeOf(section) as object | null;
  return prototype ? [...settingsOf(prototype), ...(declared.get(prototype) ?? [])] : [];
}

function declare(
  setting: Pick<Setting, 'description' | 'form'> & Partial<Setting> & Options,
  ...rules: PropertyDecorator[]
): PropertyDecorator {
  return (prototype, key) => {
    const complete = { key: String(key), read: (raw: unknown) => raw, show: String, ...setting };
    declared.set(prototype, [...(declared.get(prototype) ?? []), complete]);
    for (const rule of setting.optional ? [IsOptional(), ...rules] : rules) rule(prototype, key);
  };
}

/** A rule of a setting's own: `@Must('be an IANA time zone', isTimeZone)`. Messages never show the value. */
export function Must<T>(expectation: string, holds: (value: T) => boolean): PropertyDecorator {
  const validator = { validate: holds, defaultMessage: () => `$property must ${expectation}` };
  return ValidateBy({ name: expectation, validator });
}

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';

export function Text(description: string, options?: Options): PropertyDecorator {
  return declare({ description, form: 'text', ...options }, Must('be text', isText));
}

export function Url(description: string, protocols: string[], options?: Options): PropertyDecorator {
  const fits = (value: unknown): boolean =>
    isText(value) && URL.canParse(value) && protocols.includes(new URL(value).protocol.slice(0, -1));
  return declare(
    { description, form: 'URL', ...options },
    Must(`be a URL that starts with ${protocols.map((name) => `${name}://`).join(' or ')}`, fits),
  );
}

export function Choice(
  description: string,
  choices: readonly string[],
  options?: Options,
): PropertyDecorator {
  const read = (raw: unknown): unknown =>
    choices.find((choice) => choice.toLowerCase() === String(raw).toLowerCase()) ?? raw;
  return declare({ description, form: choices.join(', '), read, ...options }, IsIn(choices));
}

export function Flag(description: string): PropertyDecorator {
  const read = (raw: unknown): unknown => ({ true: true, false: false })[String(raw).toLowerCase()];
  return declare({ description, form: 'true, false', read }, IsBoolean());
}

export function Integer(
  description: string,
  range: Options & { min: number; max: number },
): PropertyDecorator {
  const { min, max, optional } = range;
  return declare(
    { description, form: `${min} to ${max}`, read: Number, optional },
    Must<number>(
      `be a whole number from ${min} to ${max}`,
      (value) => Number.isInteger(value) && value >= min && value <= max,
    ),
  );
}

/** A count, in which `all` is held as `Infinity`. */
export function IntegerOrAll(description: string): PropertyDecorator {
  return declare(
    {
      description,
      form: 'whole number, all',
      read: (raw) => (String(raw).toLowerCase() === 'all' ? Infinity : Number(raw)),
      show: (value) => (value === Infinity ? 'all' : String(value)),
    },
    Must<number>(
      'be a whole number of at least 1, or "all"',
      (value) => value >= 1 && Math.floor(value) === value,
    ),
  );
}

/** Written with a unit (`90s`, `10m`, `7d`) and held in milliseconds. Where allowed, `forever` is `Infinity`. */
export function Duration(
  description: string,
  {
    min = '1ms',
    max = '24d',
    forever,
    optional,
  }: Options & { min?: StringValue; max?: StringValue; forever?: boolean } = {},
): PropertyDecorator {
  // The default maximum is what a timer can wait. A time that may be `forever` is no timer's.
  const [minMs, maxMs] = [ms(min), forever ? Infinity : ms(max)];
  const read = (raw: unknown): number => {
    if (raw === 'forever') return Infinity;
    // A bare number could mean seconds as well as milliseconds.
    return isText(raw) && /[a-z]$/i.test(raw) ? (ms(raw as StringValue) ?? NaN) : NaN;
  };
  const range = forever ? `of at least ${min}, or "forever"` : `from ${min} to ${max}`;
  return declare(
    {
      description,
      form: forever ? 'duration, forever' : 'duration',
      read,
      show: (value) => (value === Infinity ? 'forever' : ms(value as number)),
      optional,
    },
    Must<number>(
      `be a duration with a unit, such as 30s or 10m, ${range}`,
      (value) => value >= minMs && value <= maxMs,
    ),
  );
}

/** Written with a unit (`512MB`, `2GB`; powers of 1,024) and held in bytes. */
export function Size(description: string, { min = '1KB' } = {}): PropertyDecorator {
  const read = (raw: unknown): number =>
    isText(raw) && /^[\d.]+ ?[kmgt]?b$/i.test(raw) ? (bytes.parse(raw) ?? NaN) : NaN;
  return declare(
    { description, form: 'size', read, show: (value) => bytes.format(value as number) ?? '' },
    Must<number>(`be a size with a unit, such as 512MB, of at least ${min}`, (value) => value >= read(min)),
  );
}

/** A YAML list, or one text with commas. */
export function TextList(description: string): PropertyDecorator {
  return declare(
    {
      description,
      form: 'list',
      read: (raw) => (isText(raw) ? raw.split(',').map((item) => item.trim()) : raw),
    },
    Must('be a list of texts', (value) => Array.isArray(value) && value.every(isText)),
  );
}

/** A table from any text to text. */
export function Mapping(description: string): PropertyDecorator {
  return declare(
    { description, form: 'mapping', structured: true, show: (value) => JSON.stringify(value) },
    Must('map texts to texts', (value) => isMapping(value) && Object.values(value).every(isText)),
  );
}

export function Section(description: string, type: SectionClass): PropertyDecorator {
  return declare({ description, form: 'section', nested: { type, list: false } }, ValidateNested());
}

export function SectionList(description: string, type: SectionClass): PropertyDecorator {
  return declare(
    { description, form: 'list of sections', nested: { type, list: true }, structured: true, show: () => '' },
    ValidateNested({ each: true }),
  );
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
