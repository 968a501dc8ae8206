// EPL's operators as JavaScript. A null operand makes a result null, as in SQL.
import { EplError } from '../syntax/epl-error';
import type { Arithmetic, BinaryOperator, Position } from '../syntax/tree';
import { isNumber, nameOf, type Type, widerOf } from './types';

/** A JavaScript expression that never gives `undefined`. */
export interface Code {
  js: string;
  type: Type;
}

/** Evaluates each operand once and hands its value to `body` by name. V8 inlines the function. */
function withValues(operands: Code[], body: (names: string[]) => string): string {
  const names = operands.map((_, index) => `v${index}`);
  return `((${names.join()}) => ${body(names)})(${operands.map(({ js }) => js).join()})`;
}

function unlessNull(operands: Code[], body: (names: string[]) => string): string {
  return withValues(
    operands,
    (names) => `${names.map((name) => `${name} === null`).join(' || ')} ? null : ${body(names)}`,
  );
}

export function commonType(operands: Code[], at: Position): Type {
  return operands
    .map(({ type }) => type)
    .reduce((a, b) => {
      const wider = widerOf(a, b);
      if (!wider) throw new EplError(`${nameOf(a)} and ${nameOf(b)} do not go together`, at);
      return wider;
    });
}

export function requireType(expected: 'boolean' | 'string' | 'number', operands: Code[], at: Position): void {
  for (const { type } of operands) {
    if (type === 'null' || type === expected || (expected === 'number' && isNumber(type))) continue;
    throw new EplError(`Expected a ${expected}, but this is of type ${nameOf(type)}`, at);
  }
}

export function unary(operator: 'not' | '-', operand: Code, at: Position): Code {
  if (operator === '-') return binary('-', [{ js: '0', type: 'int' }, operand], at);
  requireType('boolean', [operand], at);
  return { type: 'boolean', js: unlessNull([operand], ([a]) => `!${a}`) };
}

export function binary(operator: BinaryOperator, operands: [Code, Code], at: Position): Code {
  const type = commonType(operands, at);
  const [left, right] = operands;
  switch (operator) {
    case 'and':
    case 'or': {
      requireType('boolean', operands, at);
      const decisive = operator === 'or';
      const js = withValues(
        operands,
        ([a, b]) =>
          `${a} === ${decisive} || ${b} === ${decisive} ? ${decisive} : ${a} === null ? null : ${b}`,
      );
      return { type: 'boolean', js };
    }
    case 'is':
    case 'is not':
      return { type: 'boolean', js: `(${left.js} ${operator === 'is' ? '===' : '!=='} ${right.js})` };
    case '=':
    case '!=':
      return {
        type: 'boolean',
        js: unlessNull(operands, (names) => names.join(operator === '=' ? '===' : '!==')),
      };
    case '<':
    case '<=':
    case '>':
    case '>=':
      if (type !== 'string') requireType('number', operands, at);
      return { type: 'boolean', js: unlessNull(operands, (names) => names.join(operator)) };
    case '||':
      requireType('string', operands, at);
      return { type: 'string', js: unlessNull(operands, (names) => names.join('+')) };
    default:
      requireType('number', operands, at);
      return {
        type: operator === '/' ? 'double' : type,
        js: unlessNull(operands, ([a, b]) => arithmetic(operator, type, a, b)),
      };
  }
}

/** An `int` overflows as it does in Java. */
function arithmetic(operator: Arithmetic, type: Type, a: string, b: string): string {
  const plain = `${a} ${operator} ${b}`;
  if (operator === '/' || type === 'double') return plain;
  if (operator === '%') return `${b} === 0 ? null : ${plain}`;
  if (type === 'long') return plain;
  return operator === '*' ? `Math.imul(${a}, ${b})` : `(${plain}) | 0`;
}

const FUNCTIONS = ['coalesce', 'min', 'max', 'in', 'between', 'not between'] as const;
const AGGREGATIONS = /^(count|sum|avg|min|max|median|stddev|avedev|first|last|window)$/i;

export function call(written: string, operands: Code[], at: Position): Code {
  const name = FUNCTIONS.find((known) => known === written.toLowerCase());
  if (!name || operands.length < 2) {
    const kind = AGGREGATIONS.test(written) ? 'aggregation' : 'function';
    throw new EplError(
      name === 'coalesce'
        ? 'coalesce() takes two or more values'
        : `The ${kind} ${written}() is not supported`,
      at,
    );
  }
  const type = commonType(operands, at);
  switch (name) {
    case 'coalesce':
      return { type, js: `(${operands.map(({ js }) => js).join(' ?? ')})` };
    case 'min':
    case 'max':
      requireType('number', operands, at);
      return { type, js: unlessNull(operands, (names) => `Math.${name}(${names.join()})`) };
    case 'in': {
      const [value, ...candidates] = operands;
      const tests = candidates.map((candidate) => binary('=', [value, candidate], at));
      return tests.reduce((a, b) => binary('or', [a, b], at));
    }
    case 'between':
    case 'not between': {
      if (type !== 'string') requireType('number', operands, at);
      // Esper takes the bounds in either order. A null value fails both tests, and a null bound holds nothing.
      const js = withValues(operands, ([v, a, b]) => {
        const inside = `${a} !== null && ${b} !== null && (${a} <= ${v} && ${v} <= ${b} || ${b} <= ${v} && ${v} <= ${a})`;
        return `${v} !== null && (${inside}) === ${name === 'between'}`;
      });
      return { type: 'boolean', js };
    }
  }
}
