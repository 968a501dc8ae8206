import { describeFields } from './reference';
import { describeTypes } from './types';

/** What `npm run generate` writes from the layouts, by path. */
export const GENERATED_FILES = {
  'libs/ais/src/messages.generated.ts': describeTypes(),
  'docs/ais-fields.md': describeFields(),
};
