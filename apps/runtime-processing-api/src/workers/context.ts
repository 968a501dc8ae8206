import type { RoadConfig } from '@trimodal/config';
import type { PlanRegistry } from '@trimodal/processing';
import type { RootKey } from '@trimodal/tachograph';
import type { OperatorFolders } from './operator-folders';
import type { WorkerPool } from './worker-pool';

/** What a thread is started with. */
export interface WorkerSetup extends OperatorFolders {
  road: RoadConfig;
  databaseUrl: string;
}

/** What every job is given. */
export interface WorkerContext {
  road: RoadConfig;
  pool: WorkerPool;
  plans: PlanRegistry;
  rootKeys: RootKey[];
}
