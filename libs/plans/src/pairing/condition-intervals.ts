import { byStart, type Span } from '@trimodal/processing';
import { ESPER_FILES } from '../esper-files';
import { joined } from '../timeline/spans';
import type { SourceInterval } from '../timeline/timeline';
import { pairingModule } from './pairing-module';

export interface ConditionInterval extends SourceInterval {
  eventDomain: 'SPECIFIC_CONDITION' | 'TACHOGRAPH_EVENT';
  eventType: string;
}

/** When a condition of one type held, whoever recorded it. In time order and without overlaps. */
export function timesOf(eventType: string, conditions: readonly ConditionInterval[]): Span[] {
  return joined(conditions.filter((it) => it.eventType === eventType).sort(byStart));
}

/** As each source recorded them, so two may overlap. Those of a driver's vehicles have no `driverKey`. */
export const conditionIntervals = pairingModule<ConditionInterval>({
  key: 'event-to-condition-intervals',
  description:
    'Pairs the START and END of ferry and train crossings, time out of scope and tachograph events.',
  domains: ['SPECIFIC_CONDITION', 'TACHOGRAPH_EVENT'],
  file: ESPER_FILES.conditions,
  statement: 'driverConditionIntervals',
});
