import type { Infringement } from './result';

/** Apart from the plan, so that a page can have them without bundling it. */
export const INFRINGEMENT_COLUMNS: (keyof Infringement)[] = [
  'rule',
  'severity',
  'from',
  'to',
  'minutes',
  'limit',
  'unknownMinutes',
  'article',
  'explanation',
];
