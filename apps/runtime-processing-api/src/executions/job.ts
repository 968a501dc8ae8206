import type { Execution, ModuleResults } from '@trimodal/processing';
import type { SourceChoice } from '../sources/sources';

/** Whom an execution is about. Without keys, everybody. */
export interface Subjects {
  driverKeys: string[];
  vehicleKeys: string[];
  expandVehicleEvents: boolean;
}

/** A checked request. It is plain data, which travels to the threads and is stored for asynchronous executions. */
export interface ExecutionJob {
  version: 1;
  executionId: string;
  planKey: string;
  /** As the profile endpoint was given it. */
  profileKey?: string;
  sources: SourceChoice;
  subjects: Subjects;
  execution: Execution;
}

export interface PlannedExecution {
  /** With the vehicles' aliases resolved. */
  job: ExecutionJob;
  partitionKeys: string[];
  warnings: string[];
}

export type Format = 'json' | 'csv';

/** What a partition adds to the top of the response. */
export interface PartitionNotes {
  /** About the sources. */
  warnings: string[];
  /** Missing where the partition is empty, and so left out. */
  moduleResults?: ModuleResults;
}

/**
 * A partition as it is written out: a `PartitionResult`, or its rows of the main table. They are UTF-8, because as
 * strings they would fill the main thread's heap, whose collection holds up every request.
 */
export interface ComputedPartition extends Partial<Record<Format, Uint8Array>> {
  partitionKey: string;
  notes: PartitionNotes;
}
