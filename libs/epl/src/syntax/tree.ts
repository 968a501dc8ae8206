// What `epl.peggy` gives.

export interface Position {
  file: string;
  line: number;
  column: number;
}

export type ScalarType = 'string' | 'int' | 'long' | 'double' | 'boolean' | 'null';

export type Comparison = '=' | '!=' | '<' | '<=' | '>' | '>=';
export type Arithmetic = '+' | '-' | '*' | '/' | '%';
export type BinaryOperator = Comparison | Arithmetic | 'and' | 'or' | 'is' | 'is not' | '||';

export type Expression = { at: Position } & (
  | { kind: 'literal'; type: ScalarType; value: string | number | boolean | null }
  | { kind: 'path'; names: string[] }
  | { kind: 'unary'; operator: 'not' | '-'; operand: Expression }
  | { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression }
  | { kind: 'call'; name: string; operands: Expression[] }
  | { kind: 'case'; branches: { when: Expression; then: Expression }[]; otherwise: Expression }
);

export interface Filter {
  kind: 'filter';
  type: string;
  /** The `a` of `a=E` in a pattern, or of `from E as a`. */
  tag?: string;
  conditions: Expression[];
  at: Position;
}

/** The pattern operators, over filters as they were written or as they were compiled. */
export type Pattern<Leaf = Filter> =
  | Leaf
  | { kind: 'every'; repeated: Pattern<Leaf> }
  | { kind: 'followed-by'; first: Pattern<Leaf>; next: Pattern<Leaf> }
  | { kind: 'unless'; wanted: Pattern<Leaf>; cancels: Pattern<Leaf>[] };

export type Column = { at: Position } & (
  { kind: 'column'; name: string; value: Expression } | { kind: 'wildcard'; of?: string }
);

export interface InsertInto {
  type: string;
  columns?: string[];
  at: Position;
}

export interface Select {
  kind: 'select';
  name?: string;
  into?: InsertInto;
  columns: Column[];
  source: Filter | { kind: 'pattern'; pattern: Pattern };
  where?: Expression;
  at: Position;
}

export interface Schema {
  kind: 'schema';
  type: string;
  properties: { name: string; type: string; at: Position }[];
  at: Position;
}

export type Statement = Schema | Select;
