import { ApiError, callApi, fetchJson } from '@trimodal/ui/page';
import type { FileSession, RefusedFile, SessionFile } from '../../src/files/responses';
import { pathFor } from '../hub';

export interface Outcome {
  files: SessionFile[];
  refused: RefusedFile[];
}

const BATCH_FILES = 20;
const BATCH_BYTES = 8 * 1024 ** 2;
const POLL_MS = 700;

/** A large file travels alone, so that its refusal costs no other. */
export function batchesOf(files: readonly File[]): File[][] {
  const batches: File[][] = [];
  let bytes = Infinity;
  for (const file of files) {
    bytes += file.size;
    if (bytes > BATCH_BYTES || batches.at(-1)!.length === BATCH_FILES) {
      batches.push([]);
      bytes = file.size;
    }
    batches.at(-1)!.push(file);
  }
  return batches;
}

/** Uploads and imports. It never throws: each file ends up among the imported or the refused. */
export async function importBatch(
  tenant: string,
  batch: File[],
  onProgress: (share: number) => void,
): Promise<Outcome> {
  const body = new FormData();
  for (const file of batch) body.append('files', file, file.name);
  try {
    const session = await fetchJson<FileSession>(pathFor(tenant, 'tachograph-file-sessions'), {
      method: 'POST',
      body,
    });
    await importSession(tenant, session.sessionId, onProgress);
    return { files: session.files, refused: session.refusedFiles };
  } catch (error) {
    const { refusedFiles = [] } = (error instanceof ApiError ? error.body : {}) as Partial<FileSession>;
    const failed = batch.map(({ name }) => ({
      fileName: name,
      reason: `${name} was not imported. ${(error as Error).message}`,
    }));
    return { files: [], refused: refusedFiles.length > 0 ? refusedFiles : failed };
  }
}

async function importSession(
  tenant: string,
  sessionId: string,
  onProgress: (share: number) => void,
): Promise<void> {
  const path = `tachograph-file-sessions/${sessionId}`;
  const polling = new AbortController();
  const { signal } = polling;
  // An archive may hold thousands of files, and the import answers only after the last.
  const poll = async (): Promise<void> => {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      const { files } = await fetchJson<FileSession>(pathFor(tenant, path), { signal });
      onProgress(files.filter(({ imported }) => imported).length / files.length);
    }
  };
  poll().catch(() => undefined);
  try {
    await callApi(pathFor(tenant, `${path}/import`), { method: 'POST' });
  } finally {
    polling.abort();
    // Imported files outlive their session. One that stays behind does no harm.
    await callApi(pathFor(tenant, path), { method: 'DELETE' }).catch(() => undefined);
  }
}
