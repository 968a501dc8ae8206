import { EVENT_DOMAINS, type EventDomain } from '@trimodal/events';
import { parse } from 'yaml';
import { PARTITIONING_STRATEGIES, type PartitioningStrategy } from '../module';
import { numberParameter, type Parameter, resolveParameters } from '../parameters';

/** A module of the operator's own. The file is a script, or EPL with a `statement`. */
export interface OwnModuleEntry {
  key: string;
  file: string;
  statement?: string;
}

/** What a `.yaml` file of the operator's folder says. */
export interface PlanFile {
  key: string;
  aliases: string[];
  description: string;
  strategies: PartitioningStrategy[];
  domains: EventDomain[];
  marginHours: number;
  /** Built-in modules by key, and the operator's own. */
  modules: (string | OwnModuleEntry)[];
}

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';
const isKey = (value: unknown): boolean => isText(value) && /^[a-z][\w.-]*$/i.test(value);

function isModuleEntry(entry: unknown): boolean {
  if (typeof entry !== 'object' || entry === null) return isText(entry);
  const { key, file, statement, ...others } = entry as Record<string, unknown>;
  return (
    isKey(key) &&
    isText(file) &&
    (statement === undefined || isText(statement)) &&
    Object.keys(others).length === 0
  );
}

function field(
  name: string,
  expected: string,
  accepts: (value: unknown) => boolean,
  byDefault?: unknown,
): Parameter {
  return { name, type: 'object', description: '', default: byDefault, expected, accepts };
}

function listOf(accepts: (item: unknown) => boolean, minLength = 1): (value: unknown) => boolean {
  return (value) => Array.isArray(value) && value.length >= minLength && value.every(accepts);
}

function choices(name: string, allowed: readonly unknown[]): Parameter {
  return field(
    name,
    `a list out of ${allowed.join(', ')}`,
    listOf((item) => allowed.includes(item)),
    allowed,
  );
}

const FIELDS = [
  field('key', 'a name such as long-drives-v1', isKey),
  field('aliases', 'a list of names', listOf(isKey, 0), []),
  field('description', 'text', isText, ''),
  choices('strategies', PARTITIONING_STRATEGIES),
  choices('domains', EVENT_DOMAINS),
  numberParameter({ name: 'marginHours', default: 0, description: '' }, { min: 0, max: 366 * 24 }),
  field('modules', 'a list of built-in module keys and of {key, file, statement}', listOf(isModuleEntry)),
];

export function readPlanFile(text: string): PlanFile {
  const document: unknown = parse(text);
  if (typeof document !== 'object' || document === null || Array.isArray(document)) {
    throw new Error('A plan is a mapping with at least key and modules');
  }
  const { values, problems } = resolveParameters('', FIELDS, document);
  const missing = FIELDS.filter(
    ({ name }) => values[name] === undefined && !problems.some((it) => it.field === name),
  );
  const messages = [
    ...problems.map(({ message }) => message),
    ...missing.map(({ name }) => `${name} is missing`),
  ];
  if (messages.length > 0) throw new Error(messages.join('; '));
  return values as unknown as PlanFile;
}
