import { EplError } from '../syntax/epl-error';
import type { Column, Filter, InsertInto, Position, Select } from '../syntax/tree';
import {
  compileConditions,
  compileExpression,
  compilePath,
  type Evaluate,
  type Scope,
  toFunction,
} from './expression';
import type { Code } from './operators';
import { type CompiledPattern, compilePattern } from './pattern';
import { type EplEvent, type EventType, findEventType, findProperty, nameOf, widerOf } from './types';

export interface CompiledStream {
  kind: 'stream';
  type: EventType;
  accepts: Evaluate<boolean>;
}

export interface CompiledSelect {
  name?: string;
  source: CompiledStream | CompiledPattern;
  where: Evaluate<boolean>;
  columns: string[];
  rowOf: Evaluate<EplEvent>;
  /** The stream that its rows become events of. */
  into?: EventType;
  at: Position;
}

interface CompiledColumn extends Code {
  name: string;
  at: Position;
}

export function compileSelect(select: Select, types: ReadonlyMap<string, EventType>): CompiledSelect {
  const { source, scope } =
    select.source.kind === 'filter'
      ? streamSource(select.source, types)
      : patternSource(compilePattern(select.source.pattern, types));
  const columns = nameColumns(
    select.columns.flatMap((column) => compileColumn(column, scope)),
    select.into,
  );
  // As a plain key, `__proto__` would set the row's prototype.
  const keyOf = (name: string): string => (name === '__proto__' ? '["__proto__"]' : JSON.stringify(name));
  return {
    name: select.name,
    source,
    where: compileConditions(select.where ? [select.where] : [], scope),
    columns: columns.map(({ name }) => name),
    rowOf: toFunction(`{ ${columns.map(({ name, js }) => `${keyOf(name)}: ${js}`).join()} }`),
    into: select.into && targetType(select.into.type, columns, types),
    at: select.at,
  };
}

function streamSource(
  filter: Filter,
  types: ReadonlyMap<string, EventType>,
): { source: CompiledStream; scope: Scope } {
  const type = findEventType(types, filter.type, filter.at);
  const scope = { event: { type, alias: filter.tag ?? filter.type }, tags: new Map() };
  return { source: { kind: 'stream', type, accepts: compileConditions(filter.conditions, scope) }, scope };
}

function patternSource(source: CompiledPattern): { source: CompiledPattern; scope: Scope } {
  return { source, scope: { tags: source.tags } };
}

function compileColumn(column: Column, scope: Scope): CompiledColumn[] {
  const { at } = column;
  if (column.kind === 'column') return [{ name: column.name, at, ...compileExpression(column.value, scope) }];
  if (column.of === undefined) {
    const names = scope.event ? scope.event.type.properties.keys() : scope.tags.keys();
    return [...names].map((name) => ({ name, at, ...compilePath([name], scope, at) }));
  }
  const { of } = column;
  const { type } = compilePath([of], scope, at);
  if (typeof type === 'string') throw new EplError(`${of} is no event`, at);
  return [...type.properties.keys()].map((name) => ({ name, at, ...compilePath([of, name], scope, at) }));
}

function nameColumns(selected: CompiledColumn[], into: InsertInto | undefined): CompiledColumn[] {
  if (into?.columns && into.columns.length !== selected.length) {
    throw new EplError(
      `${into.columns.length} columns are named, but ${selected.length} are selected`,
      into.at,
    );
  }
  const columns = selected.map((column, index) => ({
    ...column,
    name: into?.columns?.[index] ?? column.name,
  }));
  const repeated = columns.find(
    (column, index) => columns.findIndex(({ name }) => name === column.name) < index,
  );
  if (repeated) throw new EplError(`Two columns are named ${repeated.name}`, repeated.at);
  return columns;
}

/** The declared type that the columns must fit, or else a new one that is inferred from them. */
function targetType(
  name: string,
  columns: CompiledColumn[],
  types: ReadonlyMap<string, EventType>,
): EventType {
  const declared = types.get(name);
  if (!declared) return { name, properties: new Map(columns.map((column) => [column.name, column.type])) };
  for (const column of columns) {
    const expected = findProperty(declared, column.name, column.at);
    if (widerOf(column.type, expected) === expected) continue;
    throw new EplError(
      `${name}.${column.name} is of type ${nameOf(expected)}, but this is of type ${nameOf(column.type)}`,
      column.at,
    );
  }
  return declared;
}
