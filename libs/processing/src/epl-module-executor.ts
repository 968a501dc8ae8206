import { type EplEvent, EplProgram, type EplSource } from '@trimodal/epl';

/** Runs one statement of an EPL module. The files are compiled once, and every partition starts afresh. */
export class RuntimeEplModuleExecutor<Row extends object> {
  /** The names in its rows. */
  readonly columns: readonly string[];
  private readonly program: EplProgram;
  private readonly inputTypes: Set<string>;

  /** @throws where a file is at fault, or none names the statement */
  constructor(
    sources: readonly EplSource[],
    private readonly statement: string,
  ) {
    this.program = new EplProgram(sources);
    this.columns = this.program.columnsOf(statement);
    this.inputTypes = new Set([...this.program.typesFeeding(statement)].map((type) => type.name));
  }

  /** Whether events of the type can lead to rows. */
  reads(eventType: string): boolean {
    return this.inputTypes.has(eventType);
  }

  /** @param events in time order, because a pattern knows only the order of arrival */
  execute(eventType: string, events: readonly EplEvent[]): Row[] {
    const rows: Row[] = [];
    const send = this.program.start({ [this.statement]: (row) => rows.push(row as Row) }).sender(eventType);
    for (const event of events) send(event);
    return rows;
  }
}
