import type { DriverSummary, FileSummary } from '@trimodal/tachograph';
import { driverEntityIdOf } from '../requests/keys';
import type { TachographFileInfo } from './responses';

/** The columns of a `FileRow`, from the table `files`. */
export const FILE_COLUMNS = `files.file_id, files.file_name, octet_length(content) AS size, summary, uploaded_at,
  files.imported_at IS NOT NULL AS imported, array(
    SELECT details FROM file_subjects named
    WHERE named.tenant_key = files.tenant_key AND named.file_id = files.file_id AND details IS NOT NULL
    ORDER BY subject_key
  ) AS drivers`;

export interface FileRow {
  file_id: string;
  file_name: string;
  size: number;
  summary: Omit<FileSummary, 'drivers'>;
  uploaded_at: Date;
  imported: boolean;
  drivers: DriverSummary[];
}

export function fileInfoOf(tenantKey: string, row: FileRow): TachographFileInfo {
  return {
    fileId: row.file_id,
    fileName: row.file_name,
    sizeBytes: row.size,
    ...row.summary,
    drivers: row.drivers.map((one) => ({
      ...one,
      driverEntityId: driverEntityIdOf(tenantKey, one.driverKey),
    })),
    uploadedAt: row.uploaded_at.toISOString(),
    imported: row.imported,
  };
}
