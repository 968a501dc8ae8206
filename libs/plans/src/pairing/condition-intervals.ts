import { ESPER_FILES } from '../esper-files';
import type { SourceInterval } from '../timeline/timeline';
import { pairingModule } from './pairing-module';

export interface ConditionInterval extends SourceInterval {
  eventDomain: 'SPECIFIC_CONDITION' | 'TACHOGRAPH_EVENT';
  eventType: string;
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
