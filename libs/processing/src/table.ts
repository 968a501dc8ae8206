import type { Plan, TableCell } from './module';
import type { PartitionResult } from './run-partition';

/** The header of a plan's main table. */
export function tableHeader(plan: Plan): string[] {
  return ['partitionKey', ...plan.table.columns];
}

/** One partition's rows of that table. */
export function tableRows(plan: Plan, { partitionKey, result }: PartitionResult): TableCell[][] {
  return plan.table
    .rows(result)
    .map((row) => [
      partitionKey,
      ...plan.table.columns.map((name) => (row as Record<string, TableCell>)[name]),
    ]);
}
