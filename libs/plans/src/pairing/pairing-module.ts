import type { EplSource } from '@trimodal/epl';
import type { EventDomain } from '@trimodal/events';
import { type Module, RuntimeEplModuleExecutor } from '@trimodal/processing';
import { CANONICAL_EVENT_TYPE, ESPER_FILES } from '../esper-files';
import type { SourceInterval } from '../timeline/timeline';
import { explainUnpaired } from './unpaired';

interface Pairing {
  key: string;
  description: string;
  domains: readonly EventDomain[];
  file: EplSource;
  statement: string;
}

/** A module whose EPL statement pairs START and END events. It gives the intervals in the order of their ends. */
export function pairingModule<Interval extends SourceInterval>(pairing: Pairing): Module<Interval[]> {
  const { key, description, domains, file, statement } = pairing;
  const executor = new RuntimeEplModuleExecutor<Interval>([ESPER_FILES.preprocessor, file], statement);
  return {
    key,
    engine: 'EPL',
    description,
    run(context) {
      const events = context.events.filter((event) => domains.includes(event.eventDomain));
      const intervals = executor.execute(CANONICAL_EVENT_TYPE, events);
      for (const warning of explainUnpaired(events, intervals, context.period)) context.warn(warning);
      context.count('inputEvents', events.length);
      context.count('intervals', intervals.length);
      return intervals;
    },
  };
}
