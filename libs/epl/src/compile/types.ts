import { EplError, listOf } from '../syntax/epl-error';
import type { Position, ScalarType, Schema } from '../syntax/tree';

/** An event, or a row of a statement. A property that is missing counts as null. */
export type EplEvent = object;

export interface EventType {
  name: string;
  properties: ReadonlyMap<string, Type>;
}

export type Type = ScalarType | EventType;

/** Each widens to those after it. */
const NUMBERS: readonly Type[] = ['int', 'long', 'double'];

const SCALARS = new Map<string, ScalarType>([
  ['string', 'string'],
  ['int', 'int'],
  ['integer', 'int'],
  ['long', 'long'],
  ['double', 'double'],
  ['boolean', 'boolean'],
  ['bool', 'boolean'],
]);

export function isNumber(type: Type): boolean {
  return NUMBERS.includes(type);
}

export function nameOf(type: Type): string {
  return typeof type === 'string' ? type : type.name;
}

/** The narrowest type that holds the values of both, if there is one. */
export function widerOf(a: Type, b: Type): Type | undefined {
  if (a === b || b === 'null') return a;
  if (a === 'null') return b;
  if (isNumber(a) && isNumber(b)) return NUMBERS.indexOf(a) > NUMBERS.indexOf(b) ? a : b;
  return undefined;
}

export function findEventType(types: ReadonlyMap<string, EventType>, name: string, at: Position): EventType {
  const type = types.get(name);
  if (!type) throw new EplError(`Unknown event type ${name}; the types are ${listOf(types.keys())}`, at);
  return type;
}

export function findProperty(type: Type, name: string, at: Position): Type {
  const properties = typeof type === 'string' ? new Map<string, Type>() : type.properties;
  const found = properties.get(name);
  if (found) return found;
  throw new EplError(`${nameOf(type)} has no property ${name}; it has ${listOf(properties.keys())}`, at);
}

export function compileSchema(schema: Schema, types: ReadonlyMap<string, EventType>): EventType {
  const properties = new Map<string, Type>();
  for (const { name, type, at } of schema.properties) {
    if (properties.has(name)) throw new EplError(`The property ${name} is declared twice`, at);
    const found = types.get(type) ?? SCALARS.get(type.replace('java.lang.', '').toLowerCase());
    if (!found) {
      throw new EplError(
        `The type ${type} is not supported; use string, int, long, double, boolean or an earlier schema`,
        at,
      );
    }
    properties.set(name, found);
  }
  return { name: schema.type, properties };
}
