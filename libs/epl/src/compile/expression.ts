import { EplError, listOf } from '../syntax/epl-error';
import type { Expression, Position } from '../syntax/tree';
import { binary, call, type Code, commonType, requireType, unary } from './operators';
import { type EplEvent, type EventType, findProperty } from './types';

/** The events that a pattern has matched so far, each at the index of its tag. */
export type Tags = readonly (EplEvent | undefined)[];

export const NO_TAGS: Tags = [];

/** A compiled expression. It reads the event at hand, the tags, or both. */
export type Evaluate<Value> = (event: EplEvent | undefined, tags: Tags) => Value;

/** What names mean inside an expression. */
export interface Scope {
  /** The event at hand, whose properties need no prefix. */
  event?: { type: EventType; alias?: string };
  tags: ReadonlyMap<string, { index: number; type: EventType }>;
}

/** Generated code is many times quicker than walking a tree. The file's text enters it only as JSON strings. */
export function toFunction<Value>(js: string): Evaluate<Value> {
  // eslint-disable-next-line @typescript-eslint/no-implied-eval
  return new Function('event', 'tags', `'use strict'; return ${js};`) as Evaluate<Value>;
}

/** Whether all conditions are true. Null is not true. */
export function compileConditions(conditions: Expression[], scope: Scope): Evaluate<boolean> {
  const tests = conditions.map((condition) => compileTest(condition, scope));
  return toFunction(tests.join(' && ') || 'true');
}

function compileTest(condition: Expression, scope: Scope): string {
  const code = compileExpression(condition, scope);
  requireType('boolean', [code], condition.at);
  return `${code.js} === true`;
}

export function compileExpression(expression: Expression, scope: Scope): Code {
  const compile = (operand: Expression): Code => compileExpression(operand, scope);
  const { at } = expression;
  switch (expression.kind) {
    case 'literal':
      return { type: expression.type, js: JSON.stringify(expression.value) };
    case 'path':
      return compilePath(expression.names, scope, at);
    case 'unary':
      return unary(expression.operator, compile(expression.operand), at);
    case 'binary':
      return binary(expression.operator, [compile(expression.left), compile(expression.right)], at);
    case 'call':
      return call(expression.name, expression.operands.map(compile), at);
    case 'case': {
      const results = expression.branches.map(({ then }) => compile(then));
      const otherwise = compile(expression.otherwise);
      const branches = expression.branches.map(
        ({ when }, index) => `${compileTest(when, scope)} ? ${results[index].js} : `,
      );
      return { type: commonType([...results, otherwise], at), js: `(${branches.join('')}${otherwise.js})` };
    }
  }
}

export function compilePath(names: string[], scope: Scope, at: Position): Code {
  const { start, properties } = startOfPath(names, scope, at);
  const { js, type } = properties.reduce<Code>(
    (owner, name) => ({
      type: findProperty(owner.type, name, at),
      js: `${owner.js}?.[${JSON.stringify(name)}]`,
    }),
    start,
  );
  return { type, js: `(${js} ?? null)` };
}

function startOfPath(names: string[], scope: Scope, at: Position): { start: Code; properties: string[] } {
  const [first, ...rest] = names;
  const { event } = scope;
  const tag = scope.tags.get(first);
  if (tag && !namesOwnProperty(names, scope)) {
    return { start: { type: tag.type, js: `tags[${tag.index}]` }, properties: rest };
  }
  if (!event)
    throw new EplError(`Unknown name ${first}; the pattern's tags are ${listOf(scope.tags.keys())}`, at);
  const isAlias = first === event.alias && !namesOwnProperty(names, scope);
  return { start: { type: event.type, js: 'event' }, properties: isAlias ? rest : names };
}

/** Where a property and a tag share a name, `a` is the property and `a.id` is the tag's. */
function namesOwnProperty(names: string[], { event }: Scope): boolean {
  return names.length === 1 && event !== undefined && event.type.properties.has(names[0]);
}

/** Which of the event at hand and the tags an expression reads. */
export function readsOf(expression: Expression, scope: Scope): { event: boolean; tags: boolean } {
  const isTag = (names: string[]): boolean => scope.tags.has(names[0]) && !namesOwnProperty(names, scope);
  const paths = pathsIn(expression);
  return { event: !paths.every(isTag), tags: paths.some(isTag) };
}

function pathsIn(expression: Expression): string[][] {
  switch (expression.kind) {
    case 'literal':
      return [];
    case 'path':
      return [expression.names];
    case 'unary':
      return pathsIn(expression.operand);
    case 'binary':
      return [expression.left, expression.right].flatMap(pathsIn);
    case 'call':
      return expression.operands.flatMap(pathsIn);
    case 'case':
      return [...expression.branches.flatMap(({ when, then }) => [when, then]), expression.otherwise].flatMap(
        pathsIn,
      );
  }
}
