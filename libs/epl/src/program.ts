import { type CompiledSelect, compileSelect } from './compile/select';
import { compileSchema, type EventType } from './compile/types';
import { startStatement } from './run/start-statement';
import { type Consumer, Streams } from './run/streams';
import { EplError, listOf } from './syntax/epl-error';
import { type EplSource, parseEpl } from './syntax/parse';

/** One run of a program, with patterns of its own. */
export interface EplRun {
  /** The function that sends events of a type. Listeners have been called by the time it returns. */
  sender(typeName: string): Consumer;
}

/** Files that were compiled together. It holds no state, so it serves any number of runs. */
export class EplProgram {
  private readonly types = new Map<string, EventType>();
  private readonly statements: CompiledSelect[] = [];
  private readonly named = new Map<string, CompiledSelect>();

  /**
   * A file reads the types of the files before it. Where it declares a name again, its own hides theirs.
   *
   * @throws EplError
   */
  constructor(sources: readonly EplSource[]) {
    for (const source of sources) this.addFile(source);
  }

  /** @throws where no file declares the type */
  eventType(name: string): EventType {
    const type = this.types.get(name);
    if (!type) throw new Error(`There is no event type ${name}; the types are ${listOf(this.types.keys())}`);
    return type;
  }

  /** Runs the statements that have listeners, and those that feed them. */
  start(listeners: Record<string, Consumer>): EplRun {
    const heard = new Map(
      Object.entries(listeners).map(([name, listener]) => [this.statement(name), listener]),
    );
    const needed = this.withFeeders(heard.keys());
    const streams = new Streams();
    for (const statement of this.statements) {
      if (needed.has(statement)) startStatement(statement, streams, heard.get(statement));
    }
    return { sender: (typeName) => streams.senderTo(this.eventType(typeName)) };
  }

  columnsOf(statementName: string): readonly string[] {
    return this.statement(statementName).columns;
  }

  /** The types whose events can lead to rows of a statement. */
  typesFeeding(statementName: string): Set<EventType> {
    return new Set([...this.withFeeders([this.statement(statementName)])].flatMap(typesReadBy));
  }

  private statement(name: string): CompiledSelect {
    const statement = this.named.get(name);
    if (statement) return statement;
    throw new Error(
      `There is no statement named ${name}; the named statements are ${listOf(this.named.keys())}`,
    );
  }

  private withFeeders(statements: Iterable<CompiledSelect>): Set<CompiledSelect> {
    const needed = new Set(statements);
    // Iterating a set also visits what is added on the way.
    for (const statement of needed) {
      const read = typesReadBy(statement);
      for (const other of this.statements) if (other.into && read.includes(other.into)) needed.add(other);
    }
    return needed;
  }

  private addFile(source: EplSource): void {
    const ownTypes = new Set<string>();
    for (const parsed of parseEpl(source)) {
      if (parsed.kind === 'schema') {
        if (ownTypes.has(parsed.type))
          throw new EplError(`The type ${parsed.type} is declared twice`, parsed.at);
        this.types.set(parsed.type, compileSchema(parsed, this.types));
        ownTypes.add(parsed.type);
      } else {
        this.addStatement(compileSelect(parsed, this.types));
        if (parsed.into) ownTypes.add(parsed.into.type);
      }
    }
  }

  private addStatement(statement: CompiledSelect): void {
    const { name, into, at } = statement;
    this.statements.push(statement);
    if (into) this.types.set(into.name, into);
    if (name === undefined) return;
    if (this.named.get(name)?.at.file === at.file) throw new EplError(`Two statements are named ${name}`, at);
    this.named.set(name, statement);
  }
}

function typesReadBy({ source }: CompiledSelect): EventType[] {
  return source.kind === 'stream' ? [source.type] : source.filters.map((filter) => filter.type);
}
