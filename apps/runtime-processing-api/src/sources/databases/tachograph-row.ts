import { formatInstant } from '@trimodal/processing';
import { isIntervalDomain, readEvent } from '../../events/read-event';
import { recordOf, type SourceRecord } from '../source';
import { type Cell, flagOf, numberOf, textOf, timeOf } from './cells';

export const TACHOGRAPH_COLUMNS = [
  'row_id',
  'source_kind',
  'extraction_code',
  'event_domain',
  'event_type',
  'started_at',
  'ended_at',
  'driver_key',
  'vehicle_key',
  'vin',
  'card_slot',
  'crew',
  'manual_entry',
  'latitude',
  'longitude',
  'odometer_km',
  'end_odometer_km',
  'country',
  'download_last_record_at',
] as const;

export type TachographRow = Record<(typeof TACHOGRAPH_COLUMNS)[number], Cell>;

/** The row's events, which must pass the checks of any event that is sent to the hub. */
export function readTachographRow(row: TachographRow): { record?: SourceRecord; problems: string[] } {
  const isInterval = isIntervalDomain(textOf(row.event_domain));
  const { event, problems = [] } = readEvent({
    provider: 'TACHOGRAPH',
    sourceFamily: 'TACHOGRAPH_DB',
    sourceKind: textOf(row.source_kind),
    extractionCode: textOf(row.extraction_code),
    sourceRowId: textOf(row.row_id),
    eventDomain: textOf(row.event_domain),
    eventType: textOf(row.event_type),
    lifecycle: isInterval ? 'START' : 'SNAPSHOT',
    occurredAt: instantOf(row.started_at),
    driverKey: textOf(row.driver_key),
    vehicleKey: textOf(row.vehicle_key),
    cardSlot: textOf(row.card_slot),
    latitude: numberOf(row.latitude),
    longitude: numberOf(row.longitude),
    odometerKm: numberOf(row.odometer_km),
    country: textOf(row.country),
    attributes: {
      crew: flagOf(row.crew),
      manualEntry: flagOf(row.manual_entry),
      vin: textOf(row.vin),
      downloadLastRecordAt: instantOf(row.download_last_record_at),
      open: (isInterval && row.ended_at === null) || undefined,
    },
  });
  if (!event) return { problems };
  if (!isInterval || row.ended_at === null) return { record: recordOf(event), problems };

  const occurredAtMs = timeOf(row.ended_at);
  if (occurredAtMs === undefined) return { problems: ['ended_at must be a time'] };
  const odometerKm = numberOf(row.end_odometer_km);
  const end = {
    ...event,
    lifecycle: 'END' as const,
    occurredAtMs,
    odometerKm,
    latitude: undefined,
    longitude: undefined,
  };
  return { record: recordOf(event, end), problems };
}

function instantOf(cell: Cell): string | undefined {
  const ms = timeOf(cell);
  return ms === undefined ? undefined : formatInstant(ms);
}
