import type { ModuleResults, PartitionResult, PlanDescription } from '@trimodal/processing';

export interface PlanList {
  plans: PlanDescription[];
}

export interface ExecutionProgress {
  executionId: string;
  processingPlanKey: string;
  /** `FAILED` once all partitions have ended, and at least one of them failed. */
  status: 'RUNNING' | 'COMPLETED' | 'FAILED';
  progress: { total: number; completed: number; failed: number };
  /** The first 100 partitions that failed. */
  failures: { partitionKey: string; error: string }[];
  /** @format date-time */
  createdAt: string;
  /** @format date-time */
  expiresAt: string;
}

/** That of an asynchronous execution also has the fields of `ExecutionProgress`. */
export interface ExecutionResponse<Result = object> {
  executionId: string;
  /** The plan's own key, also where it was asked for by an alias. */
  processingPlanKey: string;
  /** From the profile endpoint. */
  profileKey?: string;
  partitionResults: Record<string, PartitionResult<Result>>;
  warnings: string[];
  moduleResults?: ModuleResults;
}

/** A record of `runtime.tasks`: one partition to compute. */
export interface PartitionTask {
  executionId: string;
  /** The partition's place in its execution, from 0. */
  position: number;
}

/** A record of `runtime.results`. It can repeat. The result itself is at the execution's `Location`. */
export interface PartitionAnnouncement {
  tenantKey: string;
  executionId: string;
  processingPlanKey: string;
  partitionKey: string;
  /** An `EMPTY` partition is not among the results. */
  status: 'COMPLETED' | 'EMPTY' | 'FAILED';
}
