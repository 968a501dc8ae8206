// What `npm run generate` turns into JSON Schemas.
import type { ExecutionResponse } from './executions/responses';

export type { CanonicalEvent } from '@trimodal/events';
export type {
  DriverComplianceResult,
  DriverSettlementResult,
  DriverVehicleCorrelationResult,
  DriverWorkingTimeProcessingResultDto,
  PlaceClusteringResult,
  VehicleStopsResult,
  VehicleTripsResult,
} from '@trimodal/plans';
export type { DriverCardActivities } from './card-activities/read-card-activities';
export type { TenantEvent } from './events/events.consumer';
export type { EventsAccepted } from './events/events.controller';
export type {
  ExecutionProgress,
  PartitionAnnouncement,
  PartitionTask,
  PlanList,
} from './executions/responses';
export type { FileList, FileSession, SessionImport, SessionList } from './files/responses';
export type { DriverList, Erasure, TenantList, VehicleList } from './fleet/responses';
export type { ImportResult } from './sources/import-source';
export type { SourceList } from './sources/sources.controller';

/** Each `result` has the shape of its plan, such as `DriverWorkingTimeProcessingResultDto`. */
export type ExecutionResults = ExecutionResponse;
