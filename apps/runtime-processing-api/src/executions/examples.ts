const SELECTION = {
  tenantKey: 'default',
  occurredFrom: '2026-05-01T00:00:00Z',
  occurredTo: '2026-06-01T00:00:00Z',
};

const SLIM = {
  includeExecutionModuleResults: false,
  includePartitionMetadata: false,
  includePartitionModuleResults: false,
  includeSupportEvidenceNormalization: false,
  includePartitionDebug: false,
};

export const EXECUTION_EXAMPLES = {
  fleet: {
    summary: 'Every driver whom the hub holds, slim',
    value: { processingPlanKey: 'driver-working-time-v1', sourceSelection: SELECTION, parameters: SLIM },
  },
  mixed: {
    summary: 'One driver from three sources, on the demo hub',
    value: {
      processingPlanKey: 'driver-working-time-v1',
      sourceSelection: {
        ...SELECTION,
        driverKey: '12:12345678901234',
        sourceInputs: [
          {
            sourceFamily: 'TACHOGRAPH_FILE_SESSION',
            eventBackend: 'SOURCE_DB',
            sessionIds: ['11111111-1111-1111-1111-111111111111', '22222222-2222-2222-2222-222222222222'],
          },
          { sourceFamily: 'TACHOGRAPH_DB', eventBackend: 'EVENTHUB_DB' },
          { sourceFamily: 'YELLOWFOX_DB', eventBackend: 'SOURCE_DB' },
        ],
      },
    },
  },
};

export const PROFILE_EXAMPLES = {
  fleet: {
    summary: 'Every driver whom the hub holds, slim',
    value: { profileKey: 'tachograph-driver-esper-v1', scope: SELECTION, parameters: SLIM },
  },
};
