import type { EplSource } from '@trimodal/epl';
import { byStart, type Module, RuntimeEplModuleExecutor } from '@trimodal/processing';
import { CANONICAL_EVENT_TYPE, ESPER_FILES, TIMELINE_EVENT_TYPE } from '../esper-files';
import { drivingDerivedProjections } from '../working-time/projections';

/** A module whose output is the rows of an operator's statement, on canonical events or on the timeline. */
export function operatorEplModule(key: string, file: EplSource, statement: string): Module<object[]> {
  const executor = new RuntimeEplModuleExecutor([ESPER_FILES.preprocessor, file], statement);
  const readsTimeline = executor.reads(TIMELINE_EVENT_TYPE);
  if (readsTimeline === executor.reads(CANONICAL_EVENT_TYPE)) {
    throw new Error(`${statement} must be fed by either ${CANONICAL_EVENT_TYPE} or ${TIMELINE_EVENT_TYPE}`);
  }
  return {
    key,
    engine: 'EPL',
    description: `The statement ${statement} of ${file.name}.`,
    columns: executor.columns,
    needs: readsTimeline ? [drivingDerivedProjections] : [],
    run(context) {
      const rows = readsTimeline
        ? executor.execute(
            TIMELINE_EVENT_TYPE,
            context
              .outputOf(drivingDerivedProjections)
              .flatMap((projection) => projection.timelineEvents)
              .sort(byStart),
          )
        : executor.execute(CANONICAL_EVENT_TYPE, context.events);
      context.count('rows', rows.length);
      return rows;
    },
  };
}
