import { EplError } from '../syntax/epl-error';
import type { Expression, Filter, Pattern } from '../syntax/tree';
import {
  compileConditions,
  compileExpression,
  type Evaluate,
  readsOf,
  type Scope,
  toFunction,
} from './expression';
import { type EventType, findEventType } from './types';

/** A condition such as `k = a.k`, by which waiting instances are indexed. */
export interface CorrelationKey {
  ofEvent: Evaluate<unknown>;
  ofTags: Evaluate<unknown>;
}

export interface CompiledFilter {
  kind: 'filter';
  type: EventType;
  tagIndex?: number;
  /** The conditions on the event alone, which are checked once for all waiting instances. */
  accepts: Evaluate<boolean>;
  /** The conditions that read tags, which are checked for each instance that the keys lead to. */
  correlates: Evaluate<boolean>;
  keys: CorrelationKey[];
}

export interface CompiledPattern {
  kind: 'pattern';
  root: Pattern<CompiledFilter>;
  filters: CompiledFilter[];
  tags: Scope['tags'];
}

export function compilePattern(pattern: Pattern, types: ReadonlyMap<string, EventType>): CompiledPattern {
  const tags = new Map<string, { index: number; type: EventType }>();
  const filters: CompiledFilter[] = [];

  function addFilter({ type: typeName, tag, conditions, at }: Filter): CompiledFilter {
    const type = findEventType(types, typeName, at);
    const filter = compileFilter(conditions, type, { event: { type, alias: tag }, tags });
    if (tag !== undefined) {
      if (tags.has(tag)) throw new EplError(`The tag ${tag} is used twice`, at);
      filter.tagIndex = tags.size;
      tags.set(tag, { index: tags.size, type });
    }
    filters.push(filter);
    return filter;
  }

  // From left to right, so that a filter sees the tags before it.
  function compile(node: Pattern): Pattern<CompiledFilter> {
    switch (node.kind) {
      case 'filter':
        return addFilter(node);
      case 'every':
        return { kind: node.kind, repeated: compile(node.repeated) };
      case 'followed-by':
        return { kind: node.kind, first: compile(node.first), next: compile(node.next) };
      case 'unless':
        return { kind: node.kind, wanted: compile(node.wanted), cancels: node.cancels.map(compile) };
    }
  }

  return { kind: 'pattern', root: compile(pattern), filters, tags };
}

function compileFilter(conditions: Expression[], type: EventType, scope: Scope): CompiledFilter {
  const terms = conditions.flatMap(termsOf);
  const correlated = terms.filter((term) => readsOf(term, scope).tags);
  const own = terms.filter((term) => !correlated.includes(term));
  return {
    kind: 'filter',
    type,
    tagIndex: undefined,
    accepts: compileConditions(own, scope),
    correlates: compileConditions(correlated, scope),
    keys: correlated.flatMap((term) => keyOf(term, scope) ?? []),
  };
}

function termsOf(condition: Expression): Expression[] {
  const isAnd = condition.kind === 'binary' && condition.operator === 'and';
  return isAnd ? [condition.left, condition.right].flatMap(termsOf) : [condition];
}

function keyOf(term: Expression, scope: Scope): CorrelationKey | undefined {
  if (term.kind !== 'binary' || term.operator !== '=') return undefined;
  const sides = [term.left, term.right];
  const eventSide = sides.find((side) => !readsOf(side, scope).tags);
  const tagSide = sides.find((side) => !readsOf(side, scope).event);
  if (!eventSide || !tagSide || eventSide === tagSide) return undefined;
  return {
    ofEvent: toFunction(compileExpression(eventSide, scope).js),
    ofTags: toFunction(compileExpression(tagSide, scope).js),
  };
}
