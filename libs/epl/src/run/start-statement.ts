import { NO_TAGS, type Tags } from '../compile/expression';
import type { CompiledSelect } from '../compile/select';
import type { EplEvent } from '../compile/types';
import { startPattern } from './start-pattern';
import type { Consumer, Streams } from './streams';

export function startStatement(statement: CompiledSelect, streams: Streams, listener?: Consumer): void {
  const { source, where, rowOf, into } = statement;
  const insert = into && streams.inserterInto(into);

  function emit(event: EplEvent | undefined, tags: Tags): void {
    if (!where(event, tags)) return;
    const row = rowOf(event, tags);
    listener?.(row);
    insert?.(row);
  }

  if (source.kind === 'pattern') return startPattern(source, streams, (tags) => emit(undefined, tags));
  streams.subscribe(source.type, (event) => {
    if (source.accepts(event, NO_TAGS)) emit(event, NO_TAGS);
  });
}
