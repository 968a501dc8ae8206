import type { PartitionContext } from './module';
import { booleanParameter, type Parameter } from './parameters';

function shapingFlag(name: string, part: string): Parameter<boolean> {
  return booleanParameter({ name, default: true, description: `False leaves out ${part}.` });
}

/** The parameters that slim a response. Every plan takes them. */
export const SHAPING = {
  executionModuleResults: shapingFlag('includeExecutionModuleResults', 'the top-level `moduleResults`'),
  partitionMetadata: shapingFlag('includePartitionMetadata', '`partitionResults[*].metadata`'),
  partitionModuleResults: shapingFlag('includePartitionModuleResults', '`partitionResults[*].moduleResults`'),
  supportEvidenceNormalization: shapingFlag(
    'includeSupportEvidenceNormalization',
    '`result.supportEvidenceNormalization`',
  ),
  partitionDebug: shapingFlag('includePartitionDebug', '`result.partitionDebug`'),
};

/** Either of the two switches turns debug output off. */
export function wantsDebug(context: PartitionContext): boolean {
  return context.partitioning.includeDebug && context.parameter(SHAPING.partitionDebug);
}
