// The subset of Esper's EPL that pairs events. `tree.ts` describes what it gives.
// What lies outside the subset has rules too, so that it is refused by name and not as a stray character.

{{
  const RESERVED = new Set(
    `and as between case else end every false from full group having in inner insert into is join left like
     limit match_recognize not null or order outer output pattern regexp retain-union right select then true
     unidirectional until when where`.split(/\s+/),
  );
  const ESCAPES = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
}}

{
  function here() {
    const { line, column } = location().start;
    return { file: options.grammarSource, line, column };
  }

  function refuse(what) {
    error(`${what} is not supported`);
  }

  function binary(head, tail) {
    return tail.reduce((left, [operator, right]) => ({ kind: 'binary', operator, left, right, at: here() }), head);
  }

  function negatedIf(negated, operand) {
    return negated ? { kind: 'unary', operator: 'not', operand, at: here() } : operand;
  }
}

File = _ (MODULE Name|1.., Dot| ";" _)? @(@Statement (";" _)+ / @Statement !.)*

Statement = annotations:Annotation* body:(Schema / Select / OtherStatement) {
  return { ...body, name: annotations.findLast((name) => name !== null) ?? undefined };
}

Annotation
  = "@" _ "name"i _ Open ("value" _ "=" _)? @String Close
  / "@" _ ("description"i / "hint"i) _ Open String Close { return null; }
  / "@" _ ("public"i / "protected"i / "private"i / "buseventtype"i) End { return null; }
  / "@" _ word:Word { refuse(`The annotation @${word}`); }

Schema
  = CREATE (("map"i / "objectarray"i / "json"i) End)? SCHEMA type:Name AS?
    Open properties:Property|.., Comma| Close SchemaOption? {
      return { kind: 'schema', type, properties, at: here() };
    }

Property = name:Name type:$Word|1.., "."| _ ("[" { refuse('An array type'); })? {
  return { name, type, at: here() };
}

SchemaOption = word:$("inherits"i / "copyfrom"i / "starttimestamp"i / "endtimestamp"i) { refuse(`"${word}"`); }

OtherStatement
  = CREATE "window"i { refuse('A named window ("create window")'); }
  / CREATE !(Word _ SCHEMA / SCHEMA) word:Word { refuse(`"create ${word}"`); }
  / word:$("on"i / "update"i / "delete"i / "context"i / "expression"i / "into"i / "import"i / "uses"i) End {
      refuse(`A statement that starts with "${word}"`);
    }

// Select

Select
  = into:InsertInto? SELECT SelectOption? columns:Column|1.., Comma|
    FROM source:(PatternSource / StreamSource) SourceOption? where:(WHERE @Expression)? OtherClause? {
      return { kind: 'select', into: into ?? undefined, columns, source, where: where ?? undefined, at: here() };
    }

InsertInto = INSERT SelectOption? INTO type:Name columns:(Open @Name|1.., Comma| Close)? {
  return { type, columns: columns ?? undefined, at: here() };
}

SelectOption = word:$("distinct"i / "istream"i / "rstream"i / "irstream"i) End { refuse(`"${word}"`); }

Column
  = of:(@Name Dot)? "*" _ { return { kind: 'wildcard', of: of ?? undefined, at: here() }; }
  / column:(value:Expression { return { value, name: text().replace(/\s+/g, '') }; }) alias:(AS? @Name)? {
      return { kind: 'column', name: alias ?? column.name, value: column.value, at: here() };
    }

StreamSource = filter:Filter Window? alias:(AS? @Name)? { return { ...filter, tag: alias ?? undefined }; }

Filter = OtherSource / type:Name conditions:(Open @Expression|.., Comma| Close)? {
  return { kind: 'filter', type, conditions: conditions ?? [], at: here() };
}

OtherSource
  = "timer"i ":" word:Word { refuse(`A timer (timer:${word})`); }
  / prefix:Word ":" { refuse(`The source "${prefix}:"`); }

Window = "#" _ Word { refuse(`A window (${text()})`); } / "." Word ":" Word { refuse(`A window (${text()})`); }

SourceOption
  = Window
  / ("," / ("join"i / "inner"i / "left"i / "right"i / "full"i / "outer"i / "unidirectional"i) End) {
      refuse('A join');
    }
  / "match_recognize"i { refuse('match_recognize'); }

OtherClause = words:$("group"i _ "by"i / "order"i _ "by"i / "having"i / "output"i / "limit"i) End {
  refuse(`"${words}"`);
}

// Patterns, from the loosest binding to the tightest

PatternSource = PATTERN "[" _ pattern:Pattern "]" _ { return { kind: 'pattern', pattern }; }

Pattern = first:Conjunction OtherOperator? next:("->" _ @Pattern)? {
  return next ? { kind: 'followed-by', first, next } : first;
}

OtherOperator
  = OR { refuse('"or" in a pattern'); }
  / "until"i End { refuse('"until"'); }
  / "-[" { refuse('A limit on "->"'); }

Conjunction = operands:(@NOT? @Repetition)|1.., AND| {
  const wanted = operands.filter(([negated]) => !negated).map(([, operand]) => operand);
  const cancels = operands.filter(([negated]) => negated).map(([, operand]) => operand);
  if (wanted.length === 0) refuse('"not" without "and"');
  if (wanted.length > 1) refuse('"and" without "not" in a pattern');
  return cancels.length === 0 ? wanted[0] : { kind: 'unless', wanted: wanted[0], cancels };
}

Repetition
  = "every-distinct"i { refuse('"every-distinct"'); }
  / "[" { refuse('A repeat count'); }
  / EVERY repeated:Guarded { return { kind: 'every', repeated }; }
  / Guarded

Guarded = @(Open @Pattern Close / TaggedFilter) Guard?

TaggedFilter = tag:(@Name "=" _)? filter:Filter { return { ...filter, tag: tag ?? undefined }; }

Guard = WHERE OtherSource / "while"i End { refuse('The guard "while"'); }

// Expressions, from the loosest binding to the tightest

Expression = head:And tail:((OR { return 'or'; }) And)* { return binary(head, tail); }

And = head:Not tail:((AND { return 'and'; }) Not)* { return binary(head, tail); }

Not = NOT operand:Not { return negatedIf(true, operand); } / Equality

Equality = head:Relation tail:(EqualityOperator Relation)* { return binary(head, tail); }

EqualityOperator
  = @"=" _
  / ("!=" / "<>") _ { return '!='; }
  / IS negated:NOT? { return negated ? 'is not' : 'is'; }

Relation = head:Concatenation rest:(Membership / (@("<=" / ">=" / $("<" !">") / ">") _ @Concatenation)*) {
  if (Array.isArray(rest)) return binary(head, rest);
  return negatedIf(rest.negated, { kind: 'call', name: rest.name, operands: [head, ...rest.operands], at: here() });
}

Membership
  = negated:NOT? IN Open operands:Expression|1.., Comma| Close { return { negated, name: 'in', operands }; }
  / negated:NOT? BETWEEN operands:Concatenation|2, AND| { return { name: negated ? 'not between' : 'between', operands }; }
  / NOT? IN [[(] { refuse('A range after "in"'); }
  / NOT? word:$("like"i / "regexp"i) End { refuse(`"${word}"`); }

Concatenation = head:Sum tail:(@"||" _ @Sum)* { return binary(head, tail); }

Sum = head:Product tail:(@[+-] _ @Product)* { return binary(head, tail); }

Product = head:Unary tail:(@[*/%] _ @Unary)* { return binary(head, tail); }

Unary = "-" _ operand:Unary { return { kind: 'unary', operator: '-', operand, at: here() }; } / Primary

Primary = Subquery / Open @Expression Close / Literal / Case / Call / Path

Subquery = ("exists"i _)? Open SELECT { refuse('A subquery'); }

Case = CASE subject:Expression? branches:(WHEN @Expression THEN @Expression)+ otherwise:(ELSE @Expression)? END {
  return {
    kind: 'case',
    branches: branches.map(([when, then]) => ({ when: subject ? binary(subject, [['is', when]]) : when, then })),
    otherwise: otherwise ?? { kind: 'literal', type: 'null', value: null, at: here() },
    at: here(),
  };
}

// The compiler refuses unknown functions, so that `count(*)` does not hide the window that it comes with.
Call = name:$Word|1.., "."| _ Open ("*" _ / "distinct"i End)? operands:Expression|.., Comma| Close {
  return { kind: 'call', name, operands, at: here() };
}

Path = names:Name|1.., Dot| { return { kind: 'path', names, at: here() }; }

Literal = literal:(Number / Constant / value:String { return { type: 'string', value }; }) {
  return { kind: 'literal', ...literal, at: here() };
}

Constant
  = word:("true"i / "false"i) End { return { type: 'boolean', value: word.toLowerCase() === 'true' }; }
  / "null"i End { return { type: 'null', value: null }; }

Number = digits:Digits suffix:[lLdDfF]? End TimeUnit? {
  const value = Number(digits);
  if (/[.edf]/i.test(digits + (suffix ?? ''))) return { type: 'double', value };
  return { type: suffix || value >= 2 ** 31 ? 'long' : 'int', value };
}

Digits "a number" = $(([0-9]+ ("." [0-9]*)? / "." [0-9]+) ("e"i [+-]? [0-9]+)?)

TimeUnit = unit:Word &{ return /^(msec|sec|min|(millisecond|second|minute|hour|day|week|month|year)s?)$/i.test(unit); } {
  refuse(`A time period (${unit})`);
}

String "a string"
  = "'" characters:(Escape / [^'\\\n])* "'" _ { return characters.join(''); }
  / '"' characters:(Escape / [^"\\\n])* '"' _ { return characters.join(''); }

Escape
  = "\\u" hex:$[0-9a-f]i|4| { return String.fromCharCode(parseInt(hex, 16)); }
  / "\\" character:. { return ESCAPES[character] ?? character; }

// Tokens. Each takes the blanks that follow it.

Name "a name" = @word:Word !{ return RESERVED.has(word.toLowerCase()); } _ / "`" @$[^`]+ "`" _

Word "a name" = $([a-z_$]i [a-z0-9_$]i*)

End = ![a-z0-9_$]i _

Open = "(" _
Close = ")" _
Comma = "," _
Dot = "." _

AND = "and"i End
AS = "as"i End
BETWEEN = "between"i End
CASE = "case"i End
CREATE = "create"i End
ELSE = "else"i End
END = "end"i End
EVERY = "every"i End
FROM = "from"i End
IN = "in"i End
INSERT = "insert"i End
INTO = "into"i End
IS = "is"i End
MODULE = "module"i End
NOT = "not"i End { return true; }
OR = "or"i End
PATTERN = "pattern"i End
SCHEMA = "schema"i End
SELECT = "select"i End
THEN = "then"i End
WHEN = "when"i End
WHERE = "where"i End

_ "a blank" = ([ \t\r\n\f\uFEFF] / "//" [^\n]* / "/*" (!"*/" .)* "*/")*
