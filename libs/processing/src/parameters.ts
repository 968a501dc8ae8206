/** One entry of a request's `parameters`. Modules read it with `context.parameter(definition)`. */
export interface Parameter<Value = unknown> {
  name: string;
  /** As in JSON Schema. */
  type: 'number' | 'boolean' | 'string' | 'array' | 'object';
  description: string;
  default: Value;
  /** What a value must be, worded to follow "must be". */
  expected: string;
  accepts(value: unknown): boolean;
}

type Basics<Value> = Pick<Parameter<Value>, 'name' | 'description' | 'default'>;

export function numberParameter(
  basics: Basics<number>,
  { min, max }: { min: number; max: number },
): Parameter<number> {
  return {
    ...basics,
    type: 'number',
    expected: `a number from ${min} to ${max}`,
    accepts: (value) => typeof value === 'number' && value >= min && value <= max,
  };
}

export function booleanParameter(basics: Basics<boolean>): Parameter<boolean> {
  return {
    ...basics,
    type: 'boolean',
    expected: 'true or false',
    accepts: (value) => typeof value === 'boolean',
  };
}

export function choiceParameter<Choice extends string>(
  basics: Basics<NoInfer<Choice>>,
  choices: readonly Choice[],
): Parameter<Choice> {
  return {
    ...basics,
    type: 'string',
    expected: `one of ${choices.join(', ')}`,
    accepts: (value) => choices.includes(value as Choice),
  };
}

export interface FieldProblem {
  /** Such as `parameters.timeZone`. */
  field: string;
  /** A whole sentence, which starts with the field. */
  message: string;
}

/** The caller's fault, with every field that is wrong. */
export class InvalidRequestError extends Error {
  constructor(readonly problems: FieldProblem[]) {
    super(problems.map((problem) => problem.message).join('; '));
  }
}

export function fieldProblem(field: string, complaint: string): FieldProblem {
  return { field, message: `${field} ${complaint}` };
}

/** Fills in the defaults. A name that no definition has is a problem: a misspelt threshold must not pass unseen. */
export function resolveParameters(
  fieldPrefix: string,
  definitions: readonly Parameter[],
  given: object,
): { values: Record<string, unknown>; problems: FieldProblem[] } {
  const values = Object.fromEntries(definitions.map((definition) => [definition.name, definition.default]));
  const problems: FieldProblem[] = [];
  for (const [name, value] of Object.entries(given)) {
    if (value == null) continue;
    const field = fieldPrefix + name;
    const definition = definitions.find((candidate) => candidate.name === name);
    if (!definition) {
      problems.push(fieldProblem(field, `is unknown; this plan takes ${Object.keys(values).join(', ')}`));
    } else if (definition.accepts(value)) {
      values[name] = value;
    } else {
      problems.push(fieldProblem(field, `must be ${definition.expected}`));
    }
  }
  return { values, problems };
}
